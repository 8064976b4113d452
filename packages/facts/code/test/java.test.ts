import { mapped } from './mapped';

const LIBRARY = {
  'lib/A.java': 'package p; public class A {}',
  'lib/B.java': 'package p; public class B {}',
  'lib/C.java': 'package own; class B {}',
};

test.each([
  ['import static org.x.Y.z;', ['org.x.Y.z > (org.x)']],
  ['import static org.x.lower.*;', ['org.x.lower.* > (org.x)']],
  [
    'import static  org . x/* c */.Y.z ; import p.A;import p.$;',
    ['org.x.Y.z > (org.x)', 'p.A > lib/A.java', 'p.$ > ?'],
  ],
  ['// import p.A;\nclass X { String s = "import p.B;"; } reimport p.A;', []],
  ['import java.util.*;', ['java.util.* > (java.util)']],
  ['import module java.base;', ['java.base > (java.base)']],
  ['import p.A.*;', ['p.A.* > lib/A.java']],
  ['import p.Generated;', ['p.Generated > ?']],
  ['import p.*; class X { A a; B b; }', ['p.* > lib/A.java', 'p.* > lib/B.java']],
  ['import p.*; class X { q.A a; char c = \'"\'; String s = "B"; /* B */ }', []],
  ['import p.*; import q.A; class X { A a; B b; class B {} }', ['q.A > (q)']],
  ['package own; import p.*; class X { B b; }', ['B > lib/C.java']],
  ['package p; class X { A a = new A(); }', ['A > lib/A.java']],
  ['package p; class X { /* A */ String s = "A", t = """\nB"""; q.A a; } // B', []],
  ['package p; import q.A; class X { A a; B b; interface B {} }', ['q.A > (q)']],
  ['package p; class X { @B void f() { A.go(); } }', ['B > lib/B.java', 'A > lib/A.java']],
])('resolves %j', async (text, expected) => {
  expect((await mapped({ ...LIBRARY, 'X.java': text })).importsOf('X.java')).toEqual(expected);
});

test('prefers the nearest class of a name, and then one that is no test', async () => {
  const { importsOf } = await mapped({
    'a/src/test/A.java': 'package p; class A {}',
    'b/src/main/A.java': 'package p; class A {}',
    'a/src/test/X.java': 'import p.A;',
    'c/src/main/X.java': 'import p.A;',
  });
  expect(importsOf('a/src/test/X.java')).toEqual(['p.A > a/src/test/A.java']);
  expect(importsOf('c/src/main/X.java')).toEqual(['p.A > b/src/main/A.java']);
});

test('exports public top-level types', async () => {
  const text = 'public @Of({ No.class }) non-sealed class A { public class No {} } enum B {}';
  expect((await mapped({ 'A.java': text })).exportsOf('A.java')).toEqual(['class A']);
});

test('marks a use of the own package, and cites its first line', async () => {
  const { imports } = await mapped({
    ...LIBRARY,
    'X.java': 'package p;\n\nclass X extends A {\nA a; }',
  });
  expect(imports).toMatchObject([{ file: 'X.java', line: 3, implicit: true }]);
});

test("a helper inside a library's package does not make that package ours", async () => {
  const own = Array.from({ length: 60 }, (_, at) => [
    `A${at}.java`,
    `package shop.core; class A${at} {}`,
  ]);
  const { importsOf } = await mapped({
    ...Object.fromEntries(own),
    'Helper.java': 'package org.lib; class Helper {}',
    'X.java': 'import org.lib.Helper; import org.lib.Theirs; import shop.core.Generated;',
    'Y.java': 'import org.lib.*; import shop.core.*; class Y { Theirs a; }',
    'Z.java': 'import org.lib.*; class Z { Theirs a; Helper b; }',
  });
  expect(importsOf('X.java')).toEqual([
    'org.lib.Helper > Helper.java',
    'org.lib.Theirs > (org.lib)',
    'shop.core.Generated > ?',
  ]);
  expect(importsOf('Y.java')).toEqual(['org.lib.* > (org.lib)']);
  expect(importsOf('Z.java')).toEqual(['org.lib.* > (org.lib)', 'org.lib.* > Helper.java']);
});
