import {
  at,
  booleanOf,
  entriesOf,
  itemsOf,
  keysOf,
  numberOf,
  oneOrMany,
  parseYaml,
  textOf,
  textsOf,
  toPlain,
} from '../src';
import { valueOf } from './outcomes';

const root = valueOf(parseYaml('a: [x, 3.10, ~, {b: true}]\n80: web\nnone:\n__proto__: {p: 1}'));

test('follows keys and indexes', () => {
  expect(booleanOf(at(root, 'a', 3, 'b'))).toBe(true);
  expect(textOf(at(root, 80))).toBe('web');
  expect(keysOf(root)).toEqual(['a', '80', 'none', '__proto__']);
});

test('gives a number both as written and as a value', () => {
  expect([textOf(at(root, 'a', 1)), numberOf(at(root, 'a', 1))]).toEqual(['3.10', 3.1]);
});

test('takes one value or a list of them alike', () => {
  expect(textsOf(at(root, 'a'))).toEqual(['x', '3.10']);
  expect(textsOf(at(root, '80'))).toEqual(['web']);
  expect(oneOrMany(root)).toEqual([root]);
});

test.each([
  { what: 'a missing key', node: at(root, 'constructor', 'name') },
  { what: 'a key of a list', node: at(root, 'a', 'length') },
  { what: 'null', node: at(root, 'none') },
])('finds nothing in $what', ({ node }) => {
  for (const read of [textOf, numberOf, booleanOf]) expect(read(node)).toBeUndefined();
  for (const read of [textsOf, entriesOf, keysOf, itemsOf, oneOrMany])
    expect(read(node)).toEqual([]);
});

test('keeps __proto__ as an ordinary key of plain data', () => {
  expect(JSON.stringify(toPlain(root))).toBe(
    '{"80":"web","a":["x",3.1,null,{"b":true}],"none":null,"__proto__":{"p":1}}',
  );
  expect(toPlain(undefined)).toBeUndefined();
});
