import fc from 'fast-check';

/** Texts with a few of their characters cut out, and a few of the given pieces put in. */
export function mutated(texts: fc.Arbitrary<string>, pieces: readonly string[]) {
  const edit = fc.record({
    place: fc.noBias(fc.nat(9999)),
    cut: fc.constantFrom(0, 0, 0, 1, 1, 2, 5),
    piece: fc.constantFrom('', ...pieces),
  });
  return fc.tuple(texts, fc.array(edit, { minLength: 1, maxLength: 3 })).map(([original, edits]) =>
    edits.reduce((text, { place, cut, piece }) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + piece + text.slice(at + cut);
    }, original),
  );
}
