import {
  compileGitPattern,
  compileGlobs,
  compileIgnoreFile,
  compilePathList,
  indexPaths,
} from '../src';

test.each([
  [['**'], ['a', 'a/b', '.x/.y'], []],
  [['*.js'], ['a.js', '.js', 'a.b.js'], ['x/a.js', 'a.jsx']],
  [['**/*.{ts,tsx}'], ['a.ts', 'x/y/a.tsx'], ['a.tsv', 'ts']],
  [['a/**'], ['a/b', 'a/b/c'], ['a', 'ab/c']],
  [['a/**/b/*.md'], ['a/b/c.md', 'a/b/b/c.md', 'a/x/y/b/c.md'], ['a/b/x/c.md']],
  [['**/Dockerfile', '**/*file'], ['x/Dockerfile', 'a.Makefile'], ['Dockerfile.x']],
  [['a*b*c'], ['abc', 'a-b-c', 'abbcc'], ['ac', 'acb']],
  [['ab*bc'], ['abbc'], ['abc']],
  [
    ['?.[a-c]', '[!x]y', '[[:digit:]]z', '[]a]w'],
    ['é.b', '😀.a', 'ay', '1z', ']w'],
    ['ab.c', 'a.d', 'xy', 'az'],
  ],
  [
    ['**/[Dd]oc*.js', '**/\\?*.js', '**/é*', '**/😀?', '!**/?oc2.js'],
    ['Doc.js', 'x/doc1.js', '?a.js', 'é.js', '😀😀'],
    ['loc.js', 'doc2.js', 'a.js', '😀', ''],
  ],
  [['a[.b]c'], ['a.c', 'abc'], ['axc']],
  [
    ['\\*', '[a', '{a}', '\\{a,b}'],
    ['*', '[a', '{a}', '{a,b}'],
    ['a', 'b'],
  ],
  [['{a,b/{c,d}}/x'], ['a/x', 'b/c/x', 'b/d/x'], ['b/x']],
  [
    ['**', '!**/*.md', 'keep/*'],
    ['a.js', 'keep/a.md'],
    ['a.md', 'x/a.md'],
  ],
  [['**/*.md', '!docs/**'], ['a.md'], ['docs/a.md']],
  [
    ['**/{a.b,c/d}/**', '!**/e/**', '**/e/keep'],
    ['a.b/x', 'x/a.b/y/z', 'c/c/d/x', 'a.b/e', 'a.b/e/keep'],
    ['a.b', 'x/a.b', 'axb/x', 'xa.b/x', 'a.bc/x', 'c/x/d/y', 'a.b/e/x'],
  ],
  [['**/{a,b*}/**'], ['a/x', 'x/bc/y'], ['ab/x', 'b']],
  [[], [], ['a']],
])('%j', (patterns, yes, no) => {
  expect([...yes, ...no].filter(compileGlobs(patterns))).toEqual(yes);
  expect(indexPaths([...yes, ...no])(patterns)).toEqual([...yes.keys()]);
});

test('patterns that make a regular expression explode are answered', () => {
  const hostile = [`${'?*'.repeat(50)}b`, `${'**/a/'.repeat(50)}b/*`, '{a,b}'.repeat(60)];
  expect(['a'.repeat(250), `${'a/'.repeat(250)}c`].filter(compileGlobs(hostile))).toEqual([]);
});

test('a git pattern is anchored by any slash but a last one', () => {
  const paths = ['a', 'x/a', 'x/y/a'];
  const matching = (pattern, isFolder = false) =>
    paths.filter((path) => compileGitPattern(pattern)(path, isFolder));
  expect(matching('a')).toEqual(paths);
  expect(matching('/a')).toEqual(['a']);
  expect(matching('x/a')).toEqual(['x/a']);
  expect(matching('a/')).toEqual([]);
  expect(matching('a/', true)).toEqual(paths);
});

test('an ignore file has comments, negation, escapes and trailing spaces', () => {
  const decide = compileIgnoreFile('\uFEFF*.log  \r\n# note\n!keep.log\n\\#x\n\\!y\nz\\ \n');
  const paths = ['a.log', 'keep.log', '# note', '#x', '!y', 'z ', 'z'];
  expect(paths.map((path) => decide(path, false))).toEqual([
    true,
    false,
    undefined,
    true,
    true,
    true,
    undefined,
  ]);
});

test('a path list reads like a .gitignore, and a folder covers what is inside', () => {
  const listed = compilePathList([
    'dist',
    '/top',
    './docs/old/',
    '*.{min,map}.js',
    '!x/dist/keep.js',
  ]);
  const yes = ['dist', 'x/dist/a.js', 'top/a', 'docs/old/a.md', 'x/a.min.js'];
  const no = ['distant/a', 'x/top/a', 'docs/old', 'x/docs/old/a.md', 'x/dist/keep.js'];
  expect([...yes, ...no].filter(listed)).toEqual(yes);
});
