import { expectMarks, indexed } from './indexed';

test.each([
  ['a.ts', 'function first() {}\nfunction run(a: A) {\n', 'const b = a.go(1, [c?.d]).e;', '\n}'],
  ['a.py', 'def first(): pass\ndef run(a):\n    ', 'b = a.go(1, key=[c.d]).e', '\n'],
  ['a.go', 'package a\nfunc first() {}\nfunc run(a A) {\n', 'b := a.Go(1, T{C: c.d}).e', '\n}'],
  ['A.java', 'class A { void first() {}\nvoid run(A a) {\n', 'var b = a.go(new T(c.d)).e;', '\n}}'],
  ['a.kt', 'fun first() {}\nfun run(a: A) {\n', 'val b = a.go(1) { c?.d }.e', '\n}'],
  ['A.cs', 'class A { void first() {}\nvoid Run(A a) {\n', 'var b = a.Go(c => c?.D).E;', '\n}}'],
  ['a.rs', 'fn first() {}\nfn run(a: A) {\n', 'a.go(T::new(c.d))?.e;', '\n}'],
  ['a.rb', 'def first; end\ndef run(a)\n', 'b = a.go(T::U) { |c| c&.d }.e', '\nend'],
  ['a.php', '<?php function first() {}\nfunction run($a) {\n', '$b = $a->go(T::u())->e;', '\n}'],
  ['a.cpp', 'void first() {}\nvoid run(A a) {\n', 'auto b = a.go(T::u(c->d)).e;', '\n}'],
])('reads %s at each moment while a line is typed', async (file, before, line, after) => {
  for (const { index } of line.matchAll(/\w+|\S/g)) {
    const typed = line.slice(0, index);
    const { all, warnings } = await indexed({ [file]: before + typed + after });
    const refusals = warnings.filter(({ code }) => code !== 'PARTLY_PARSED');
    const hasFirst = all.some(({ name }) => name === 'first');
    expect({ typed, refusals, hasFirst }).toEqual({ typed, refusals: [], hasFirst: true });
  }
});

test('keeps the uses of a type that an error made into the name of a parameter', () =>
  expectMarks(
    {
      'a.c': `typedef int color_t;
API void CALL paint(IN color_t k) { // → color_t?
  int size = sizeof(color_t); // → color_t?
  color_t other; // → color_t
}`,
    },
    { mayBeBroken: true },
  ));
