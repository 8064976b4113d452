import { mapped } from './mapped';

test.each([
  ['import (a "x"; . `y`)\nimport _ "z"', ['x > (x)', 'y > (y)', 'z > (z)']],
  ['/* import "no" */ // import "no"\nimport ()', []],
  ['import "x"\nvar a, b, c = \'"\', `\\`, "\\"import \\"no"', ['x > (x)']],
])('reads the imports of %j', async (text, expected) => {
  expect((await mapped({ 'a.go': `package a\n${text}` })).importsOf('a.go')).toEqual(expected);
});

test.each([
  ['var A, b, Ä = 1, 2, 3', ['var A', 'var Ä']],
  ['const (\nA = 1 +\nNo\nB = 2.\nC; D\n)', ['const A', 'const B', 'const C', 'const D']],
  ['type (\nA struct {\nNo int\n}\nB[T, No any] func(\nNo,\n)\n)', ['type A', 'type B']],
  ['func F[T any]() { var No int }\nvar f func() No\nvar g func(A) No', ['function F']],
  ['func (s *Set[k]) Add() {}\nfunc (S *set) No() {}\nfunc (Set) no() {}', ['method Add']],
])('reads the exports of %j', async (text, expected) => {
  expect((await mapped({ 'a.go': `package a\n${text}` })).exportsOf('a.go')).toEqual(expected);
});

test.each([
  ['example.test/m/sub', 'sub'],
  ['example.test/m/gone', '?'],
  ['example.test/mm', '(example.test/mm)'],
  ['example.test/away/x', '(example.test/away)'],
  ['example.test/published/x', '(example.test/published)'],
  ['./sub', 'sub'],
])('resolves %s to %s', async (path, expected) => {
  const { importsOf } = await mapped({
    'go.mod': [
      'module "example.test/m" // ours',
      'require example.test/published v1.0.0',
      'replace example.test/away v1.0.0 => ../away',
    ].join('\n'),
    'published/go.mod': 'module example.test/published',
    'published/x/x.go': 'package x',
    'sub/sub.go': 'package sub',
    'a.go': `package a\nimport "${path}"`,
  });
  expect(importsOf('a.go')).toEqual([`${path} > ${expected}`]);
});
