import fc from 'fast-check';
import { DEFAULTS } from '../../src/language-detection/shared-extensions';
import { countedAs, detect } from './detect';

test('sorts the facts by name and the summary by bytes', async () => {
  const { rawArtifacts, schemaSlice, confidence } = await detect({
    'a.js': 'a\n',
    'b.js': 'b\r\nc',
    'c.tsx': 'const c = <p />;\n',
    'd.json': '{"a long line of data": true}\n',
  });
  const javascript = { name: 'javascript', files: 2, bytes: 6, lines: 3 };
  const typescript = { name: 'typescript', files: 1, bytes: 17, lines: 1 };
  const language_stack = { primary: 'typescript', counts: { javascript: 2, typescript: 1 } };
  expect(rawArtifacts).toEqual({ language_stack, languages: [javascript, typescript] });
  expect(schemaSlice).toEqual({ language_stack, languages: [typescript, javascript] });
  expect(confidence).toBe('high');
});

test('says how many languages the summary leaves out', async () => {
  const extensions = 'c cpp cs css dart elm erl ex go hs java jl js kt lua nim php py rb rs ts zig';
  const tree = Object.fromEntries(extensions.split(' ').map((end) => [`a.${end}`, 'x\n']));
  expect((await detect(tree)).schemaSlice).toMatchObject({ languages_omitted: 2 });
});

test.each([
  { when: 'there are no files', tree: {}, primary: null },
  { when: 'markup is larger', tree: { 'a.css': 'a {}\n', 'a.py': '1\n' }, primary: 'python' },
  { when: 'there is only markup', tree: { 'a.css': 'a {}\n', 'a.html': 'a' }, primary: 'css' },
  { when: 'two are level', tree: { 'a.rb': '1\n', 'b.py': '1\n' }, primary: 'python' },
])('the primary language is $primary when $when', async ({ tree, primary }) => {
  expect((await detect(tree)).language_stack.primary).toBe(primary);
});

test('counts an empty file, with no lines', async () => {
  expect((await detect({ '__init__.py': '' })).languages).toEqual([
    { name: 'python', files: 1, bytes: 0, lines: 0 },
  ]);
});

test.each(['little', 'big'])('measures %s-endian UTF-16 as it is on disk', async (order) => {
  // U+010A holds the byte of a line feed.
  const bytes = Buffer.from('\uFEFF#!/bin/sh\n\u010A\nx', 'utf16le');
  expect((await detect({ task: order === 'big' ? bytes.swap16() : bytes })).languages).toEqual([
    { name: 'shell', files: 1, bytes: 28, lines: 3 },
  ]);
});

test('leaves out a binary file with the name of code', async () => {
  expect(await countedAs('clip.ts', Uint8Array.of(0x47, 0x40, 0, 0x10))).toBeNull();
});

test('warns of an unreadable file only where it may have mattered', async () => {
  const tree = { '.gitattributes': null, 'a.py': null, 'b.py': '1\n', blob: null, 'a.ini': null };
  const { warnings, confidence, language_stack } = await detect(tree);
  expect(warnings.map(({ file }) => file)).toEqual(['.gitattributes', 'a.py']);
  expect([confidence, language_stack.counts]).toEqual(['medium', { python: 1 }]);
});

test('gives valid facts for any content', async () => {
  const extension = fc.constantFrom('', '.js', '.gitattributes', ...DEFAULTS.keys());
  const content = fc.oneof(
    fc.uint8Array(),
    fc.string().map((text) => `#!${text}`),
  );
  await fc.assert(
    fc.asyncProperty(extension, content, async (end, bytes) => {
      const tree = { [`__proto__/constructor${end}`]: bytes, '.gitattributes': bytes };
      expect((await detect(tree)).warnings).toEqual([]);
    }),
    { seed: 1, numRuns: 100 },
  );
});
