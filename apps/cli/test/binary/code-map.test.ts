import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { addParser, codegenie, copyOfApp, read } from './codegenie';

const SOURCES = { 'a.ts': "import './b';\n", 'b.ts': 'export {};\n' };

function factsIn(root: string) {
  return JSON.parse(read(root, '.codegenie/context/raw/code_map.json'));
}

test('each of many files is outlined, also one that nests deeply', async () => {
  const many = Array.from({ length: 500 }, (_, index) => [
    `a${index}.ts`,
    `import './b'; // ${index}`,
  ]);
  const deepest = `import './b';\n${'[\n'.repeat(620)}${']\n'.repeat(620)}`;
  const root = makeRepository({ ...SOURCES, ...Object.fromEntries(many), 'z.ts': deepest });
  expect((await codegenie(['gather', root])).status).toBe(0);
  expect(factsIn(root)).toMatchObject({
    imports: Array(502).fill({ target: 'b.ts' }),
    warnings: [],
  });
});

test('the built parser reads Flow types', async () => {
  const root = makeRepository({ ...SOURCES, 'c.js': "import './b';\nlet a: ?{| b: 1 |};\n" });
  await codegenie(['gather', root]);
  expect(factsIn(root)).toMatchObject({ imports: Array(2).fill({ target: 'b.ts' }), warnings: [] });
});

test('a parser that cannot be loaded fails the probe, and is not held against any file', async () => {
  const root = makeRepository(SOURCES);
  const app = copyOfApp();
  await codegenie(['gather', root], { app });
  expect(read(root, '.codegenie/context/repo-context.yaml')).toContain(
    'oxc-parser cannot be loaded',
  );
  addParser(app);
  await codegenie(['gather', root], { app });
  expect(factsIn(root)).toMatchObject({ imports: [{ target: 'b.ts' }], warnings: [] });
});

test('the parser is not loaded while every parse is remembered', async () => {
  const root = makeRepository({ ...SOURCES, 'tsconfig.json': '{}' });
  await codegenie(['gather', root]);
  writeFiles(root, { 'tsconfig.json': '{' });
  await codegenie(['gather', root], { app: copyOfApp() });
  expect(factsIn(root)).toMatchObject({
    imports: [{ target: 'b.ts' }],
    warnings: [{ file: 'tsconfig.json' }],
  });
});

test('a large repository is mapped on a second thread, to the same bytes', async () => {
  const many = Array.from({ length: 4000 }, (_, index) => [`m${index}.py`, 'import m0\n']);
  const root = makeFolder({ ...SOURCES, ...Object.fromEntries(many) });
  const preload = "require('node:os').availableParallelism = () => 2;";
  const { stderr } = await codegenie(['gather', root, '--verbose'], { preload });
  expect(stderr).toContain('thread.used');
  const onThread = read(root, '.codegenie/context/raw/code_map.json');
  expect(onThread).toContain('"target":"b.ts"');
  writeFiles(root, { '.codegenie/config.yaml': 'max_concurrent_probes: 1\n' });
  const again = await codegenie(['gather', root, '--verbose', '--no-cache']);
  expect(again.stderr).not.toContain('thread.used');
  expect(read(root, '.codegenie/context/raw/code_map.json') === onThread).toBe(true);
});
