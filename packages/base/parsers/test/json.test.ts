import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import { at, parseJson, parseJsonc, textOf, toPlain } from '../src';
import { readDirectly } from '../src/json/direct';
import { readWithLibrary } from '../src/json/library';
import { mutated } from './mutations';
import { linesOf, problemOf, valueOf } from './outcomes';

const written = fc
  .tuple(fc.jsonValue({ maxDepth: 3 }), fc.constantFrom('', '  ', '\t'))
  .map(([value, indent]) => JSON.stringify(value, null, indent));
const texts = fc.oneof(
  written,
  mutated(written, [...'{}[]",:\\\n\t 0.e-\u00a0\u2028', '//', '/**/']),
);

test.each(['', '// note'])('gives lines and spellings in a file that ends in %j', (tail) => {
  const root = valueOf(
    parseJsonc(`{\r\n"a":\r\n[1.0,\r\n{"b": null},],\r\n"c": "\\u00e9"}${tail}`),
  );
  expect(linesOf(root)).toEqual({ a: 2, 'a.0': 3, 'a.1': 4, 'a.1.b': 4, c: 5 });
  expect([textOf(at(root, 'a', 0)), textOf(at(root, 'c'))]).toEqual(['1.0', 'é']);
});

test.each(['[\n1 // note\n]', '[\n1,]', '{"a":\n1,}'])('only JSONC allows %j', (text) => {
  expect(parseJsonc(text).ok).toBe(true);
  expect(problemOf(parseJson(text))).toMatchObject({ code: 'BAD_SYNTAX', line: 2 });
});

test('accepts and reads exactly what JSON.parse does', () => {
  const native = (text: string) => {
    try {
      return JSON.stringify(JSON.parse(text));
    } catch {
      return undefined;
    }
  };
  const agreement = fc.property(texts, (text) => {
    const result = parseJson(text);
    expect(result.ok ? JSON.stringify(toPlain(result.value)) : undefined).toBe(native(text));
  });
  fc.assert(agreement, { seed: 1, numRuns: 3000 });
});

test('whenever the direct reader answers, the library gives the same tree', () => {
  const agreement = fc.property(texts, fc.constantFrom('json', 'jsonc'), (text, dialect) => {
    const root = readDirectly(text, dialect);
    fc.pre(root !== undefined);
    deepStrictEqual(root, readWithLibrary(text, dialect));
  });
  fc.assert(agreement, { seed: 1, numRuns: 2000 });
});
