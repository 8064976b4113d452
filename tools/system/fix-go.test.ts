import { makeFolder, makeRepository, readTree, writeFiles } from '@codegenie/testing';
import { chmodSync } from 'node:fs';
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
  zipOf,
  type Release,
} from './fixing';

jest.setTimeout(120_000);

const { serve, userWith } = useServers();
const pathOf = (name: string) => `example.test/${name}`;
const importing = (names: string[]) => names.map((name) => `import _ "${pathOf(name)}"\n`).join('');

async function proxyFiles(releases: Release[]) {
  const files: Record<string, string | Buffer> = {};
  for (const { name, version, needs } of releases) {
    const required = Object.entries(needs).map(
      ([other, range]) => `require ${pathOf(other)} v${range.replace(/^>?=/, '')}\n`,
    );
    const language = `${name}@${version}` === 'exact@1.0.1' ? '1.22' : '1.21';
    const mod = `module ${pathOf(name)}\ngo ${language}\n${required.join('')}`;
    const at = `${pathOf(name)}/@v`;
    files[`${at}/list`] = `${files[`${at}/list`] ?? ''}v${version}\n`;
    files[`${at}/v${version}.info`] = JSON.stringify({ Version: `v${version}` });
    files[`${at}/v${version}.mod`] = mod;
    files[`${at}/v${version}.zip`] = await zipOf({
      [`${pathOf(name)}@v${version}/go.mod`]: mod,
      [`${pathOf(name)}@v${version}/lib.go`]: `package ${name}\n${importing(Object.keys(needs))}`,
    });
  }
  return files;
}

async function makeShop(more = '') {
  const proxy = await serve();
  proxy.put(await proxyFiles([...EARLIER, ...LATER]));
  const traps = makeFolder();
  const env = await userWith({ '.config/go/env': `GOPROXY=${proxy.url}\nGOSUMDB=off\n` });
  const root = makeRepository({
    'go.mod': `// The shop.\nmodule example.test/shop\n\ngo 1.21\n\nrequire (\n${['exact', 'one', 'parent'].map((name) => `\t${pathOf(name)} v1.0.0\n`).join('')})\n`,
    'main.go': `package main\n${importing(['exact', 'one', 'parent'])}//go:generate ./trap\nfunc main() {}\n`,
    'go.env': 'GOFLAGS=-toolexec=./trap\n',
    trap: trapIn(traps),
  });
  chmodSync(join(root, 'trap'), 0o755);
  const own = { ...env, GOFLAGS: '-modcacherw', GOTOOLCHAIN: 'local' };
  await run(root, own, 'go mod tidy');
  await run(root, own, `go mod edit -toolchain=go1.999.0${more}`);
  commit(root);
  return { root, env, own, proxy, traps };
}

test('moves each module to its lowest fix, with what that needs, and leaves the module tidy', async () => {
  const { root, env, own, proxy, traps } = await makeShop();
  const verify = ['test', '-f', `vendor/${pathOf('leaf')}/lib.go`];
  const { changed, fixes, notes } = await fixAll(root, { env, verify });
  expect(fixes[0].checks).toContain(`"${verify.join(' ')}" passes`);
  expect(changed).toEqual(['go.mod', 'go.sum']);
  // No module can hold another one back, so the parent stays.
  expect(await versionsIn(root, 'go.mod')).toEqual({ ...FIXED, parent: '1.0.0' });
  expect(fixes[0].moved.map(({ name }) => name)).toEqual(['base', 'exact', 'extra'].map(pathOf));
  expect(fixes[0].checks).toContain('"go list -mod=readonly -m all" passes');
  expect(notes).toEqual(['go.mod now asks for Go 1.22, and not 1.21.']);
  expect(readTree(root)['go.mod']).toMatch(/^\/\/ The shop\.\n[^]*toolchain go1\.999\.0/);
  expect(readTree(traps)).toEqual({});
  expect(proxy.requests.filter(({ path }) => path.includes('toolchain'))).toEqual([]);
  await run(root, own, 'go mod tidy -diff');
  expect((await plan(root, { env })).changes).toEqual([]);
});

test('keeps what an untidy module does not need, and skips an excluded version', async () => {
  const { root, env, own } = await makeShop(` -exclude=${pathOf('leaf')}@v1.0.1`);
  writeFiles(root, { 'main.go': `package main\n${importing(['exact', 'one'])}func main() {}\n` });
  await fixAll(root, { env });
  expect(await versionsIn(root, 'go.mod')).toEqual({ ...FIXED, parent: '1.0.0', leaf: '1.2.0' });
  await run(root, own, 'go list -mod=readonly -deps ./...');
});
