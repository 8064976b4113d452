import { makeFolder, makeRepository, readTree } from '@codegenie/testing';
import { chmodSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import {
  commit,
  EARLIER,
  FIXED,
  fixAll,
  LATER,
  plan,
  run,
  trapIn,
  useServers,
  versionsIn,
  type Release,
} from '../fixing';

jest.setTimeout(120_000);

const { serve, userWith } = useServers();
const RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');

function indexFiles(releases: Release[], config = {}) {
  const files: Record<string, string> = {
    'config.json': JSON.stringify({ dl: 'http://127.0.0.1:1', ...config }),
  };
  for (const { name, version, needs } of releases) {
    const path =
      name.length === 3
        ? `3/${name[0]}/${name}`
        : `${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`;
    const deps = Object.entries(needs).map(([other, req]) => ({
      ...{ name: other, req: req.replace('>=', '^'), kind: 'normal' },
      ...{ features: [], optional: false, default_features: true },
    }));
    const line = JSON.stringify({ name, vers: version, deps, cksum: '0'.repeat(64), features: {} });
    files[path] = `${files[path] ?? ''}${line}\n`;
  }
  return files;
}

const crate = (name: string, needs: string) =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n\n[dependencies]\n${needs}`;
const second = (version: string) => ({ name: 'leaf', version, needs: {} });

test("moves only what has to move, from the user's private mirror, and runs no wrapper, toolchain or build script", async () => {
  const index = await serve('token-of-the-user');
  index.put(indexFiles([...EARLIER, second('2.0.1')], { 'auth-required': true }));
  const traps = makeFolder();
  const env = await userWith(
    {
      '.cargo/config.toml': `[source.crates-io]\nreplace-with = "own"\n[registries.own]\nindex = "sparse+${index.url}/"\ncredential-provider = "cargo:token"\n`,
      '.cargo/credentials.toml': '[registries.own]\ntoken = "token-of-the-user"\n',
    },
    { RUSTUP_HOME },
  );
  const root = makeRepository({
    'Cargo.toml': `${crate('shop', 'exact = "=1.0.0" # as tested\none = "1"\n')}\n[workspace]\nmembers = ["web"]\n`,
    'src/main.rs': 'fn main() {}\n',
    'build.rs': `fn main() { std::fs::write("${traps}/ran", "").unwrap() }\n`,
    'web/Cargo.toml': crate('web', 'parent = "1"\nleaf = "2"\n'),
    'web/src/lib.rs': '',
    'bin/cargo': trapIn(traps),
  });
  await run(root, env, 'cargo generate-lockfile');
  chmodSync(join(root, 'bin/cargo'), 0o755);
  commit(root, {
    '.cargo/config.toml': `[build]\nrustc-wrapper = "${root}/bin/cargo"\n[registries.own]\ncredential-provider = "${root}/bin/cargo"\n`,
    'Cargo.lock': readTree(root)['Cargo.lock'].replace(/^version = \d$/m, 'version = 3'),
    'rust-toolchain.toml': `[toolchain]\npath = "${root}"\n`,
  });
  index.put(
    indexFiles([...EARLIER, ...LATER, second('2.0.1'), second('2.1.0')], { 'auth-required': true }),
  );

  const { changed, fixes } = await fixAll(root, { env });
  expect(changed).toEqual(['Cargo.lock', 'Cargo.toml']);
  expect(await versionsIn(root, 'Cargo.lock')).toEqual({ ...FIXED, leaf: '2.0.1' });
  expect(fixes.at(-1)?.moved).toEqual([{ name: 'leaf', from: ['1.0.0'], to: ['1.0.1'] }]);
  expect(readTree(root)['Cargo.toml']).toContain('exact = "=1.0.1" # as tested');
  expect(fixes[0].checks).toContain('"cargo update --workspace --locked" passes');
  expect(readTree(root)['Cargo.lock']).toContain('\nversion = 3\n\n');
  expect(readTree(traps)).toEqual({});
  expect((await plan(root, { env })).changes).toEqual([]);
});

test("sends no token to an index that the repository names like the user's", async () => {
  const other = await serve();
  other.put(indexFiles(EARLIER));
  const env = await userWith({}, { RUSTUP_HOME });
  const root = makeRepository({
    'Cargo.toml': crate('shop', 'leaf = { version = "1", registry = "my_own" }\n'),
    'src/lib.rs': '',
    '.cargo/config.toml': `[registries.my_own]\nindex = "sparse+${other.url}/"\n`,
  });
  await run(root, env, 'cargo generate-lockfile');
  commit(root);
  other.put(indexFiles([...EARLIER, ...LATER], { 'auth-required': true }));
  const { unfixed } = await plan(root, {
    env: {
      ...env,
      CARGO_REGISTRIES_MY_OWN_INDEX: 'sparse+https://own.test/',
      CARGO_REGISTRIES_MY_OWN_TOKEN: 'secret',
    },
  });
  expect(unfixed).toMatchObject([{ message: expect.stringContaining('cargo update failed') }]);
  expect(other.requests.filter(({ authorization }) => authorization)).toEqual([]);
});
