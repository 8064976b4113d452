import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { codegenie, read, SOURCES, YAML } from '../binary/codegenie';

// Input past each limit of docs/limits.md. With this heap, it has to be refused before it is built.
const env = { NODE_OPTIONS: '--max-old-space-size=128' };
const MB = 2 ** 20;
const DEEP = 100_000;

function gather(root: string, ...flags: string[]) {
  return codegenie(['gather', root, ...flags], { env });
}

function factsOf(root: string, probe: string) {
  return JSON.parse(read(root, `.codegenie/context/raw/${probe}.json`));
}

/** It takes no room on disk, and is too long for any Buffer. */
function makeHuge(path: string) {
  fs.truncateSync(path, 5000 * MB);
}

/** Each level holds ten of the one before. */
function bomb(level: (nth: number) => string) {
  return Array.from({ length: 12 }, (_, nth) => level(nth + 1)).join('\n');
}

const ALIASES = `a0: &a0 [x]\n${bomb((nth) => `a${nth}: &a${nth} [${`*a${nth - 1},`.repeat(10)}]`)}`;
const ENTITIES = bomb((nth) => `<!ENTITY a${nth} "${`&a${nth - 1};`.repeat(10)}">`);

test.each([
  ['package-lock.json', 'FILE_TOO_LARGE', () => `[${'{},'.repeat(2_100_000)}{}]`],
  ['pnpm-lock.yaml', 'FILE_TOO_LARGE', () => '- a\n'.repeat(2_100_000)],
  ['Cargo.lock', 'FILE_TOO_LARGE', () => `a = [${'{},'.repeat(2_100_000)}]`],
  ['pom.xml', 'FILE_TOO_LARGE', () => `<project>${'<a/>'.repeat(4_100_000)}</project>`],
  ['package.json', 'TOO_DEEP', () => `{"a":${'['.repeat(DEEP)}${']'.repeat(DEEP)}}`],
  ['pnpm-lock.yaml', 'TOO_DEEP', () => `a: ${'['.repeat(DEEP)}${']'.repeat(DEEP)}`],
  ['Cargo.toml', 'TOO_DEEP', () => `a = ${'['.repeat(DEEP)}${']'.repeat(DEEP)}`],
  ['pom.xml', 'TOO_DEEP', () => `${'<a>'.repeat(DEEP)}${'</a>'.repeat(DEEP)}`],
  ['tokens/pnpm-lock.yaml', 'FILE_TOO_LARGE', () => `a: !!seq\n${'- !!str a\n'.repeat(400_000)}`],
  ['pnpm-lock.yaml', 'TOO_MANY_ALIASES', () => ALIASES],
  ['pom.xml', 'TOO_MANY_ENTITIES', () => `<!DOCTYPE p [<!ENTITY a0 "x">${ENTITIES}]><p>&a12;</p>`],
  ['build.gradle', 'FILE_TOO_LARGE', () => 'a '.repeat(5_000_000)],
  ['build.gradle', 'TOO_DEEP', () => `${'a {'.repeat(DEEP)}${'}'.repeat(DEEP)}`],
  ['Gemfile', 'FILE_TOO_LARGE', () => 'a '.repeat(5_000_000)],
  ['Gemfile', 'TOO_DEEP', () => `gem ${'['.repeat(DEEP)}${']'.repeat(DEEP)}`],
  ['long.ts', 'FILE_TOO_LARGE', () => 'run();\n'.repeat(MB)],
  ['dense.ts', 'FILE_TOO_LARGE', () => 'const a;'.repeat(DEEP)],
  ['deep.ts', 'TOO_DEEP', () => `${'[\n'.repeat(DEEP)}a`],
])('%s costs one %s', async (file, code, text) => {
  const root = makeFolder({ ...SOURCES, [file]: text() });
  const probe = file.endsWith('.ts') ? 'code_map' : 'dependencies';
  const { status, stdout } = await gather(root, '--json');
  expect(status).toBe(0);
  expect(Object.values(JSON.parse(stdout).probes).flatMap(({ errors }) => errors)).toEqual([]);
  expect(factsOf(root, probe).warnings).toMatchObject([{ code, file }]);
});

test('a file past 64 MB is listed but not read', async () => {
  const root = makeRepository({ ...SOURCES, 'package.json': '{}' });
  makeHuge(join(root, 'package.json'));
  expect((await gather(root)).status).toBe(0);
  expect(factsOf(root, 'dependencies').warnings).toMatchObject([
    { code: 'FILE_TOO_LARGE', file: 'package.json' },
  ]);
  expect(factsOf(root, 'index_health').not_scanned).toEqual([
    { file: 'package.json', reason: 'too_large' },
  ]);
});

test('braces with too many expansions are taken literally', async () => {
  const root = makeFolder({
    [`${'a'.repeat(40)}.py`]: '\n',
    '.codegenie/config.yaml': `exclude: ["${'{a,b}'.repeat(40)}.py"]\n`,
  });
  expect((await gather(root)).status).toBe(0);
  expect(factsOf(root, 'language_detection').language_stack.counts).toEqual({ python: 1 });
});

test('the rules of a .gitignore past 1 MB do not apply, where git is not used', async () => {
  const root = makeFolder({ 'a.py': '\n', '.gitignore': '*.py\n'.repeat(MB) });
  expect((await gather(root)).status).toBe(0);
  expect(factsOf(root, 'language_detection').language_stack.counts).toEqual({ python: 1 });
});

test('a config past 1 MB is refused', async () => {
  const root = makeFolder({ '.codegenie/config.yaml': '' });
  makeHuge(join(root, '.codegenie/config.yaml'));
  expect(await gather(root)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error CONFIG_UNREADABLE: .*\nhint: /),
  });
});

describe('a plugin', () => {
  async function locked(run: string) {
    const plugins = makeFolder({
      'big/plugin.yaml': 'name: big\nversion: 1\n',
      'big/api.mjs': `export default ({ defineProbe, z }) => ({
        probes: [defineProbe({ name: 'big', schema: z.looseObject({}), ${run} })],
      });`,
    });
    await codegenie(['plugins', 'lock', '--plugins', plugins]);
    return plugins;
  }

  test.each([
    ['PROBE_TIMEOUT', 'timeoutSeconds: 1, run() { for (;;); }'],
    ['PLUGIN_OUT_OF_MEMORY', 'run() { for (const all = []; ; ) all.push(Array(1e6).fill(0.5)); }'],
    ['RAW_BUDGET_EXCEEDED', "run: () => ({ rows: Array(500).fill('word '.repeat(12_000)) })"],
  ])('fails alone with %s', async (code, run) => {
    const root = makeFolder(SOURCES);
    const { status, stdout } = await gather(root, '--json', '--plugins', await locked(run));
    expect([status, JSON.parse(stdout).probes.big.errors]).toMatchObject([0, [{ code }]]);
  });

  test('is rejected with a folder past 256 MB', async () => {
    const plugins = await locked('run: () => ({})');
    writeFiles(plugins, { 'big/data': '' });
    makeHuge(join(plugins, 'big/data'));
    expect(await gather(makeFolder(SOURCES), '--plugins', plugins)).toMatchObject({
      status: 4,
      stderr: expect.stringContaining('256 MB'),
    });
  });

  test('cannot take the YAML past 200 KB, and its raw file is complete', async () => {
    const root = makeFolder(SOURCES);
    const plugins = await locked("run: () => ({ text: 'word '.repeat(100_000) })");
    expect((await gather(root, '--plugins', plugins)).status).toBe(0);
    expect(fs.statSync(join(root, YAML)).size).toBeLessThan(200 * 1024);
    expect(factsOf(root, 'big').text).toHaveLength(500_000);
  });
});
