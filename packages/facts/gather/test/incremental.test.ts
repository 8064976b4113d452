import { OwnedFolder } from '@codegenie/safe-fs';
import { makeFolder, readTree, seededDice, faultRounds, writeFiles } from '@codegenie/testing';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { artifactOf, moveClock, probesRun, project } from './project';

afterEach(() => jest.restoreAllMocks());

const UNITS = 24;
const dice = seededDice();
const pick = <Item>(items: readonly Item[]) => items[dice(items.length)];
const any = () => dice(UNITS);

/** For each language: where unit `n` is, and texts for it that lean on other units. */
const LANGUAGES: [(n: number) => string, (n: number) => string[]][] = [
  [
    (n) => `go/p${n % 4}/u${n}${n % 5 === 0 ? '_test' : ''}.go`,
    (n) => [`package p\nimport "m/p${any() % 5}"\nfunc F${n}() {}\n`, 'package p\n'],
  ],
  [
    (n) => `java/U${n}.java`,
    (n) => [
      `package p${dice(2)};\nimport p${dice(2)}.U${any()};\npublic class U${n} {}\n`,
      `package p${dice(2)};\nimport p${dice(2)}.*;\nclass U${any()} { U${any()} field; }\n`,
    ],
  ],
  [
    (n) => `py/d${n % 3}/u${n}.py`,
    () => [`import d${dice(3)}.u${any()}\n`, `from . import u${any()}\n`, `import u${any()}\n`],
  ],
  [
    (n) => `rust/src/${n === 0 ? 'lib' : `u${n}`}.rs`,
    () => [
      `pub mod u${any()};\nuse crate::u${any()}::X;\n`,
      `pub use u${any()}::*;\npub struct X;\n`,
    ],
  ],
  [
    (n) => `web/u${n}.ts`,
    (n) => [
      `import './u${any()}';\nexport const a${n} = 1;\n`,
      `import '@/u${any()}';\nimport 'w';\n`,
    ],
  ],
  [
    (n) => `java/K${n}.kt`,
    () => [`package p${dice(2)}\nfun f${any()}() = U${any()}(f${any()}())\n`],
  ],
  [
    (n) => `web/run${n}`,
    () => [
      `#!/bin/node\nrequire('./u${any()}');\n`,
      `#!/bin/python\nimport u${any()}\n`,
      'prose\n',
    ],
  ],
  [
    (n) => `java/src/test/java/U${n}${n % 3 === 0 ? 'IT' : 'Test'}.java`,
    (n) => [`class U${n} { @Test void a() {} }\n`, `abstract class U${n} {}\n`, '\0'],
  ],
  [
    (n) => `py/tests/test_u${n}.py`,
    () => ['import d1\n', 'import unittest\nclass A(unittest.TestCase): pass\n', ''],
  ],
  [(n) => `web/u${n}.test.ts`, () => ["import 'vitest';\n", "test('a', () => {});\n", '']],
  [(n) => `web/C${n}.vue`, () => [`<script>import 'ui/u${any()}'</script>\n`]],
  [(n) => `web/vendor/u${n}.js`, () => [`require('../u${any()}');\n`]],
];

const SETTINGS = {
  '.codegenie/config.yaml': ['', 'roles: { main: [web/vendor], example: [py] }\n'],
  '.gitattributes': ['', '*1.* linguist-generated\n'],
  'go/go.mod': ['module m\n', 'module other\n'],
  'py/d1/__init__.py': [''],
  'py/pyproject.toml': ['[project]\nname = "d0"\n', '['],
  'rust/Cargo.toml': [
    '[package]\nname = "a"\n',
    '[package]\nname = "a"\n[lib]\npath = "src/u1.rs"\n',
  ],
  'web/vite.config.js': ['', "export default { alias: { ui: '.' } };\n"],
  'py/pytest.ini': ['[pytest]\n', '[pytest]\npythonpath = d2\n'],
  'web/base.json': ['{}', '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }'],
  'web/package.json': ['{}', '{ "name": "w", "exports": "./u1.ts" }'],
  'web/tsconfig.json': ['{ "extends": "./base.json" }', '{}'],
};

function mixedProject() {
  const sources = LANGUAGES.flatMap(([pathOf, textsOf]) =>
    Array.from({ length: UNITS }, (_, n) => [pathOf(n), pick(textsOf(n))]),
  );
  // Enough files for several batches.
  const filler = Array.from({ length: 400 }, (_, n) => [
    `${pick(['h', 'k', 's'])}/f${n}.go`,
    'package f\n',
  ]);
  const settings = Object.entries(SETTINGS).map(([path, [text]]) => [path, text]);
  return project(Object.fromEntries([...sources, ...filler, ...settings]), makeFolder);
}

function edit(root: string) {
  const [pathOf, textsOf] = pick(LANGUAGES);
  const unit = any();
  const [setting, texts] = pick(Object.entries(SETTINGS));
  const text = pick(textsOf(unit));
  pick([
    () => writeFiles(root, { [pathOf(unit)]: text }),
    () => writeFiles(root, { [pathOf(unit)]: `\n\n${text}` }),
    () => writeFiles(root, { [pathOf(unit)]: `${text}${pick(['\n', '"', '}'])}` }),
    () => writeFiles(root, { [setting]: pick(texts) }),
    () => rmSync(join(root, pick([pathOf(unit), pathOf(unit), setting])), { force: true }),
  ])();
}

test('after any edits across languages and batches, cached output equals uncached', async () => {
  const { root, run } = mixedProject();
  const options = {
    generatedAt: new Date(0),
    only: ['code_map', 'test_inventory', 'index_health'],
  };
  const uncached = { ...options, out: makeFolder(), cache: false };
  await run(options);
  for (let round = 0; round < faultRounds(25); round += 1) {
    for (let count = 0; count <= round % 3; count += 1) edit(root);
    expect(artifactOf(await run(options))).toEqual(artifactOf(await run(uncached)));
  }
}, 600_000);

test('edits that change no import leave the code map unwritten, and the cache hardly larger', async () => {
  const { root, run, cache, context } = mixedProject();
  const size = () => Object.values(readTree(cache)).join('').length;
  const inode = () => statSync(join(context, 'raw/code_map.json')).ino;
  const comment = (text: number) =>
    writeFiles(root, { 'java/U1.java': `class U1 {}\n// ${text}\n` });
  // So that the stat memo is there from the start.
  moveClock(10_000);
  comment(0);
  await run();
  const before = { size: size(), inode: inode() };
  for (let count = 1; count < 10; count += 1) {
    comment(count);
    expect(probesRun(await run())).toEqual(['code_map', 'language_detection']);
  }
  expect(inode()).toBe(before.inode);
  expect(size() / before.size).toBeLessThan(1.05);
});

test('shards that vanish during a run are made again', async () => {
  const { root, run, cache } = mixedProject();
  const generatedAt = new Date(0);
  await run({ generatedAt });
  writeFiles(root, { 'web/u1.ts': "import './new';\n" });
  const remove = jest
    .fn()
    .mockImplementationOnce(() => rmSync(join(cache, 'shards'), { recursive: true }));
  const logger = { debug() {}, info: remove, warn() {}, error() {} };
  expect(artifactOf(await run({ generatedAt, logger }))).toEqual(
    artifactOf(await run({ generatedAt, out: makeFolder(), cache: false })),
  );
});

test('a large raw file that was edited is published again, though its digest is remembered', async () => {
  const { run, context } = project({ 'a.ts': "import 'a';\n".repeat(8000) });
  const good = artifactOf(await run());
  moveClock(10_000);
  await run();
  await sleep(20);
  writeFiles(context, { 'raw/code_map.json': good['raw/code_map.json'].replace('"a"', '"b"') });
  expect(artifactOf(await run())).toEqual(good);
});

test('a large raw file that was just written is not read again, until it is edited', async () => {
  const { run, context } = project({ 'a.ts': "import 'a';\n".repeat(8000) });
  const good = artifactOf(await run());
  const read = jest.spyOn(OwnedFolder.prototype, 'read');
  await run();
  expect(read).toHaveBeenCalledWith('raw/ci.json');
  expect(read).not.toHaveBeenCalledWith('raw/code_map.json');
  writeFiles(context, { 'raw/code_map.json': good['raw/code_map.json'].replace('"a"', '"b"') });
  expect(artifactOf(await run())).toEqual(good);
});
