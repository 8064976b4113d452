import { makeRepository, writeFiles } from '@codegenie/testing';
import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { addParser, codegenie, copyOfApp, read } from './codegenie';

const SOURCES = { 'a.ts': "import './b';\n", 'b.ts': 'export {};\n' };

function factsIn(root: string) {
  return JSON.parse(read(root, '.codegenie/context/raw/code_map.json'));
}

test('code that would overflow the stack of the parser costs one warning for each file', async () => {
  const pieces = ['[\n', '({a:\n', 'a +\n', 'a =>\n', 'a.b().\n', 'if (a) b;\nelse ', '<a>\n'];
  const deep = pieces.map((piece, index) => [`deep${index}.tsx`, `${piece.repeat(100_000)}a`]);
  const root = makeRepository({ ...SOURCES, ...Object.fromEntries(deep) });
  expect((await codegenie(['gather', root])).status).toBe(0);
  expect(factsIn(root)).toMatchObject({
    imports: [{ target: 'b.ts' }],
    warnings: deep.map(([file]) => ({ code: 'TOO_DEEP', file })),
  });
});

test('the built thread outlines a file', async () => {
  const thread = new Worker(join(__dirname, '../../dist/outline-thread.mjs'));
  thread.postMessage({ id: 7, text: SOURCES['a.ts'], extension: '.ts' });
  const [reply] = await once(thread, 'message');
  await thread.terminate();
  expect(JSON.parse(reply)).toMatchObject({
    id: 7,
    outlined: { value: { imports: [{ specifier: './b' }] } },
  });
});

test('with enough files for a thread, each is outlined, however near the limit it nests', async () => {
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
