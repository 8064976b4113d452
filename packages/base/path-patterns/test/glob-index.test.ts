import fc from 'fast-check';
import { compileGitPattern, compileGlobs, compileIgnoreFile, indexByGlob } from '../src';

const joined = (parts: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((some) => some.join(''));
const glob = joined(
  ['a', 'b', 'ab', '.', '/', '*', '**', '?', '[', ']', '[ab]', '!', '\\', '😀'],
  6,
);
const name = joined(['a', 'b', 'ab', '.', '[', ']', '*', '\\', '😀'], 3);
const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
const paths = fc.array(path, { minLength: 20, maxLength: 20 });
const globs = (length: number) => fc.array(glob, { minLength: length, maxLength: length });

test('the index leaves out no match, and keeps the order', () => {
  const property = fc.property(globs(60), paths, (patterns, files) => {
    const rules = patterns.map((text) => ({ text, matches: compileGitPattern(text) }));
    const rulesFor = indexByGlob(rules, ({ text }) => text);
    for (const file of files) {
      const matching = (some) => some.filter(({ matches }) => matches(file, true));
      expect(matching(rulesFor(file))).toEqual(matching(rules));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a long list of globs decides as a short one does', () => {
  const padding = Array.from({ length: 300 }, (_, index) => `unused${index}`);
  const property = fc.property(globs(8), paths, (patterns, files) => {
    expect(files.map(compileGlobs([...patterns, ...padding]))).toEqual(
      files.map(compileGlobs(patterns)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each(['**/m#/**', 'src/m#/*', '**/*.e#', '**/m#-*', '**/*-#-*', '**/m#/[a-z]*'])(
  'of 2,000 rules like %s, a path has to try one',
  (shape) => {
    const rules = Array.from({ length: 2000 }, (_, index) => shape.replace('#', String(index)));
    expect(indexByGlob(rules, (rule) => rule)('src/m7/m7-7-x.e7')).toEqual([
      shape.replace('#', '7'),
    ]);
  },
);

test('in a long ignore file the last match still decides', () => {
  const lines = Array.from({ length: 100 }, (_, index) => `*.e${index}`);
  const ignores = compileIgnoreFile([...lines, '!keep.e7'].join('\n'));
  expect(['a/b.e7', 'a/keep.e7', 'a.js'].map((file) => ignores(file, false))).toEqual([
    true,
    false,
    undefined,
  ]);
});
