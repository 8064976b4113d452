import { firstLineOf, signatureOf } from '../src/building/descriptions';

test.each([
  ['def f(\n  a,  # why\n  b="x-y-z",\n):', 'def f(a, b = …)'],
  ["f(a = '', /* why */ b: 'x' | 'y') {", "f(a = '', b: 'x' | 'y')"],
  ['const f = (a) =>', 'const f = (a)'],
  [`f(${'a, '.repeat(200)})`, `${`f(${'a, '.repeat(200)}`.slice(0, 299)}…`],
])('the signature of %j has no comment and no default string', (head, signature) => {
  expect(signatureOf(head, false).replace(/ +/g, ' ')).toBe(signature);
});

test("a type's signature keeps its strings, but no comment", () => {
  expect(signatureOf("type Mode = 'fast';", true)).toBe("type Mode = 'fast'");
  expect(signatureOf("type Mode =\n  // it's usual\n  'a // b' |\n  /* rare */ 'c';", true)).toBe(
    "type Mode = 'a // b' | 'c'",
  );
});

test.each([
  ['/**\n * Adds up.\n * More. */', 'Adds up.'],
  ['/// <summary>Adds up.</summary>', 'Adds up.'],
  ['r"""Adds up."""', 'Adds up.'],
  ['/** @param a One. */', ''],
  ['// ----', ''],
  ['// eslint-disable-next-line no-var\n// Adds up.', 'Adds up.'],
])('the first line of %j is %j', (comment, line) => {
  expect(firstLineOf(comment)).toBe(line);
});
