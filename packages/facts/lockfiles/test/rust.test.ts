import { describeRepository } from './describe';

const crate = (name: string, rest = '') => `[package]\nname = "${name}"\n${rest}`;
const LOCK = `version = 4
[[package]]
name = "app"
version = "0.0.0"
dependencies = ["a"]
[[package]]
name = "a"
version = "1.2.0"
source = "git+https://git.example.test/a#0a1b"
`;

test.each([
  ['a = "1"', 'in'],
  ['a.git = "https://git.example.test/a"', 'in'],
  ['a = "1.3"', 'out of'],
  ['a = "1"\nb = "1"', 'out of'],
])('with %j the lock is %s sync', async (list, state) => {
  const files = { 'Cargo.toml': crate('app', `[dependencies]\n${list}`), 'Cargo.lock': LOCK };
  expect((await describeRepository(files)).lockfiles).toEqual([
    `Cargo.lock cargo (1) ${state} sync`,
  ]);
});

test.each([
  ['default = ["a"]', 'runtime'],
  ['default = ["a/std"]', 'runtime'],
  ['default = ["x"]\nx = ["default", "dep:a"]', 'runtime'],
  ['default = ["a?/std"]', 'optional'],
  ['x = ["dep:a"]', 'optional'],
])('with the features %j an optional crate is %s', async (features, scope) => {
  const rest = `[dependencies]\na = { version = "1", optional = true }\n[features]\n${features}`;
  const { packages } = await describeRepository({ 'Cargo.toml': crate('app', rest) });
  expect(packages[0].split(' ')[1]).toBe(scope);
});

test('finds members by name, by pointer and past an exclusion', async () => {
  const { projects, warnings } = await describeRepository({
    'top/Cargo.toml': '[workspace]\nmembers = ["x/in", "../side", "x/*"]\nexclude = ["x"]',
    'top/Cargo.lock': LOCK,
    'top/x/in/Cargo.toml': crate('app'),
    'top/x/in/Cargo.lock': LOCK,
    'top/x/out/Cargo.toml': crate('out'),
    'side/Cargo.toml': crate('side', 'workspace = "../top"'),
  });
  expect(projects.filter((one) => one.workspace).map(({ path }) => path)).toEqual([
    'side',
    'top/x/in',
  ]);
  expect(warnings).toEqual(['RIVAL_LOCKS top/x/in/Cargo.lock']);
});

test('what only a dev dependency in a folder needs is dev', async () => {
  const { packages } = await describeRepository({
    'Cargo.toml': crate('app', '[dev-dependencies]\nkit.path = "../kit"'),
    'Cargo.lock': `${LOCK.replace('"app"', '"kit"')}[root]\nname = "app"\nversion = "0.0.0"\ndependencies = ["kit 0.0.0"]`,
  });
  expect(packages).toEqual(['a@1.2.0 dev transitive Cargo.lock:7']);
});

test.each([
  ['Cargo.lock', LOCK.replace('4', '5'), 'UNKNOWN_VERSION Cargo.lock:1'],
  ['Cargo.lock', LOCK.slice(0, LOCK.lastIndexOf('[[')), 'BAD_SHAPE Cargo.lock:2'],
  ['Cargo.lock', 'version = 4', 'BAD_SHAPE Cargo.lock'],
  ['Cargo.toml', '[dependencies]', 'BAD_SHAPE Cargo.toml'],
])('warns of a broken %s (%#)', async (file, text, warning) => {
  expect((await describeRepository({ [file]: text })).warnings).toEqual([warning]);
});
