import { describeRepository } from './describe';

const project = (list: string, rest = '') =>
  `[project]\nname = "shop"\ndependencies = [${list}]\n${rest}`;
const POETRY = '[[package]]\nname = "a"\nversion = "1.0"\n[metadata]\nlock-version = "2.1"\n';
const UV = `version = 1
[[package]]
name = "shop"
source = { virtual = "." }
dependencies = [{ name = "a" }]
[[package]]
name = "a"
version = "1.0"
dependencies = [{ name = "b" }]
[[package]]
name = "b"
version = "1.0"
`;

test.each([
  ['poetry.lock', 'in', project('"a>=1"')],
  ['poetry.lock', 'out of', project('"a>=2"')],
  ['poetry.lock', 'out of', project('"a", "new"')],
  ['poetry.lock', 'out of', project(`"a", "new; os_name == 'nt'"`)],
  ['poetry.lock', 'in', project(`"a", "a<1; python_version < '3'"`)],
  ['uv.lock', 'in', project('"a"')],
  ['uv.lock', 'out of', project('"a", "b"')],
  ['uv.lock', 'out of', project(`"a", "new; python_version < '3'"`)],
  ['uv.lock', 'in', project('"a>=2"', '[tool.uv]\noverride-dependencies = ["a==1.0"]')],
])('%s is %s sync with %j', async (lock, state, manifest) => {
  const files = { [lock]: lock === 'uv.lock' ? UV : POETRY, 'pyproject.toml': manifest };
  expect((await describeRepository(files)).lockfiles).toEqual([
    expect.stringContaining(`) ${state} sync`),
  ]);
});

test('a requirements file beside a lock is cited by itself', async () => {
  const { packages, lockfiles } = await describeRepository({
    'pyproject.toml': project('"a"'),
    'poetry.lock': POETRY,
    'requirements-docs.txt': 'c==2\n',
  });
  expect(packages[1]).toMatch(/^c@2 dev direct requirements-docs.txt:1/);
  expect(lockfiles).toEqual(['poetry.lock poetry (1) in sync']);
});

test.each([
  ['no manifest', {}],
  ['dynamic dependencies', { 'pyproject.toml': '[project]\ndynamic = ["dependencies"]' }],
])("uv's own entry stands in with %s", async (_, files) => {
  expect((await describeRepository({ ...files, 'uv.lock': UV })).packages).toEqual([
    'a@1.0 runtime direct uv.lock:7 -> b@1.0',
    'b@1.0 runtime transitive uv.lock:11',
  ]);
});

test.each([
  ['', 'uv.lock'],
  ['[tool.poetry]', 'poetry.lock'],
])('with the settings "%s", %s beats its rival', async (settings, winner) => {
  const files = {
    'pyproject.toml': project('"a"', settings),
    'poetry.lock': POETRY,
    'uv.lock': UV,
  };
  const { lockfiles, warnings } = await describeRepository(files);
  expect(lockfiles.map((lock) => lock.split(' ')[0])).toEqual([winner]);
  expect(warnings).toEqual([`RIVAL_LOCKS ${winner}`]);
});

test("a member inherits its root's sources, and its own lock is ignored", async () => {
  const { projects, packages, warnings } = await describeRepository({
    'pyproject.toml': `[tool.uv]\nworkspace.members = ["./app/"]\nsources.x.path = "libs/x"`,
    'uv.lock': UV.replace('"."', '"app"'),
    'app/pyproject.toml': project('"a", "x"'),
    'app/poetry.lock': POETRY,
    'libs/x/setup.py': '',
  });
  expect(projects[1]).toMatchObject({ workspace: '.', dependsOn: ['libs/x'] });
  expect(packages).toHaveLength(2);
  expect(warnings).toEqual(['RIVAL_LOCKS app/poetry.lock']);
});

test.each([
  ['uv.lock', '', 'EMPTY_FILE'],
  ['uv.lock', 'version = 2', 'UNKNOWN_VERSION'],
  ['uv.lock', UV.slice(0, UV.lastIndexOf('[[')), 'BAD_SHAPE'],
  ['poetry.lock', POETRY.replace('2.1', '3.0'), 'UNKNOWN_VERSION'],
  ['poetry.lock', POETRY.split('[metadata]')[0], 'BAD_SHAPE'],
  ['pdm.lock', '[metadata]\nlock_version = "5.0"', 'UNKNOWN_VERSION'],
  ['Pipfile.lock', '{"_meta": {"pipfile-spec": 7}, "default": {}}', 'UNKNOWN_VERSION'],
  ['Pipfile.lock', '[]', 'BAD_SHAPE'],
])('a broken %s leaves the manifest to speak (%#)', async (lock, text, code) => {
  const found = await describeRepository({ 'pyproject.toml': project('"a"'), [lock]: text });
  expect(found.warnings).toEqual([expect.stringContaining(`${code} ${lock}`)]);
  expect(found.packages).toEqual([expect.stringContaining('a@? runtime direct pyproject.toml:3')]);
});

test.each([
  ['[dependency-groups]\nqa = ["pytest"]', 'pip install -e . --group qa'],
  ['[dependency-groups]\nqa = ["pytest"]\n[tool.uv]', 'uv sync --group qa'],
  ['[dependency-groups]\nqa = ["pytest"]\n[tool.uv]\ndefault-groups = "all"', 'uv sync'],
  ['optional-dependencies.qa = ["pytest"]\n[tool.uv]', 'uv sync --extra qa'],
  ['optional-dependencies.qa = ["pytest"]\n[tool.poetry]', 'poetry install --extras qa'],
  ['[tool.pdm.build]', 'pip install -e .'],
])('the install brings in the test runner of %j', async (rest, install) => {
  const { projects } = await describeRepository({ 'pyproject.toml': project('', rest) });
  expect(projects[0].commands).toEqual({ install });
});

test.each([
  ['prod', 'runtime'],
  ['lint', 'dev'],
])('the group %s has the scope %s, in a manifest and in a lock', async (group, scope) => {
  const standard = project('', `[dependency-groups]\n${group} = ["a"]`);
  const inUv = UV.replace(
    'dependencies = [{ name = "a" }]',
    `[package.dev-dependencies]\n${group} = [{ name = "a" }]`,
  );
  const poetry = `[tool.poetry]\nname = "shop"\n[tool.poetry.group.${group}.dependencies]\na = "*"`;
  const inPoetry = POETRY.replace('"1.0"\n', `"1.0"\ngroups = ["${group}"]\n`);
  for (const files of [
    { 'pyproject.toml': standard },
    { 'pyproject.toml': standard, 'uv.lock': inUv },
    { 'pyproject.toml': poetry, 'poetry.lock': inPoetry },
    { Pipfile: `[${group}]\na = "*"` },
  ]) {
    const { packages } = await describeRepository(files);
    expect(packages.length).toBeGreaterThan(0);
    for (const row of packages) expect(row).toContain(scope);
  }
});

test('a group for production is still asked for by its name, and leaves setup.py in force', async () => {
  const { packages, projects } = await describeRepository({
    'pyproject.toml': '[project]\nname = "shop"\n[dependency-groups]\nweb = ["pytest"]\n[tool.uv]',
    'setup.py': 'setup(install_requires=["b"])',
  });
  expect(packages).toHaveLength(2);
  expect(JSON.stringify(projects)).toContain('--group web');
});
