import { countsOf, detect } from './detect';

test.each([
  ['*.py linguist-vendored', 'src/a.py', {}],
  ['*.py linguist-generated=true', 'a.py', {}],
  ['src/** linguist-documentation', 'src/b/a.py', {}],
  ['*.py -linguist-detectable', 'a.py', {}],
  ['src linguist-vendored\nsrc/ linguist-vendored', 'src/a.py', { python: 1 }],
  ['vendor/** -linguist-vendored', 'vendor/a.py', { python: 1 }],
  ['docs/** linguist-documentation=false', 'docs/a.py', { python: 1 }],
  ['* -linguist-vendored\n*.py !linguist-vendored', 'vendor/a.py', {}],
  ['* linguist-vendored\na.py !linguist-vendored', 'a.py', { python: 1 }],
  ['a.py -linguist-vendored\n* linguist-vendored', 'a.py', {}],
  ['\uFEFF*.py\ttext  linguist-vendored\r\n', 'a.py', {}],
  ['#a.py linguist-vendored', '#a.py', { python: 1 }],
  ['!a.py linguist-vendored', '!a.py', { python: 1 }],
  ['"a \\"b\\"\\t\\303\\251.py" linguist-vendored', 'a "b"\té.py', {}],
  ['*.py theirs\n[attr]theirs -diff linguist-vendored', 'a.py', {}],
  ['[attr]theirs linguist-vendored\n*.py theirs\na.py -theirs', 'a.py', { python: 1 }],
  ['[attr]a b\n[attr]b a linguist-vendored\n*.py a', 'a.py', {}],
  ['*.py linguist-language=Common-Lisp', 'a.py', { 'common lisp': 1 }],
  ['*.txt linguist-language=cpp', 'a.txt', { 'c++': 1 }],
  ['*.py linguist-language=JSON', 'a.py', {}],
  ['*.py linguist-language=constructor', 'a.py', { python: 1 }],
  ['*.md linguist-detectable', 'a.md', { markdown: 1 }],
  ['*.json linguist-detectable', 'package-lock.json', {}],
  ['*.md linguist-detectable', 'README.md', {}],
  ['*.x1 linguist-language=YAML linguist-detectable', 'a.x1', { yaml: 1 }],
])('with %j, %j counts as %j', async (attributes, path, counts) => {
  expect(await countsOf({ '.gitattributes': attributes, [path]: 'x\n' })).toEqual(counts);
});

test('unsetting linguist-generated overrides the content', async () => {
  const tree = { '.gitattributes': 'a.go -linguist-generated', 'a.go': '// @generated\n' };
  expect(await countsOf(tree)).toEqual({ go: 1 });
});

test('a nested file overrides outer ones, from its own folder, and defines no macro', async () => {
  const tree = {
    '.gitattributes': '*.py linguist-vendored',
    'a/.gitattributes': '/x.py -linguist-vendored\n[attr]m linguist-vendored\n*.rb m',
    'a/x.py': '1',
    'a/x.rb': '1',
    'a/b/x.py': '1',
    'x.py': '1',
  };
  expect(await countsOf(tree)).toEqual({ python: 1, ruby: 1 });
});

test('depends on a data file once an attribute brings it in', async () => {
  const tree = { '.gitattributes': 'a.json linguist-detectable', 'a.json': '1', 'b.json': '1' };
  const { dependsOn, language_stack } = await detect(tree);
  expect(['a.json', 'b.json'].filter(dependsOn)).toEqual(['a.json']);
  expect(language_stack.primary).toBe('json');
});
