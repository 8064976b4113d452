import { alignColumns } from '../src';

test('prose wraps inside its column before a path is broken', () => {
  const rows = [
    ['src/billing/invoice.ts:12', 'it is imported by a test', 'main'],
    ['a.ts:1', 'short', 'test'],
  ];
  expect(alignColumns(rows, 45)).toEqual([
    'src/billing/invoice.ts:12  it is         main',
    '                           imported by',
    '                           a test',
    'a.ts:1                     short         test',
  ]);
});

test('a word that cannot fit breaks at its slashes, or else anywhere', () => {
  expect(alignColumns([['x', 'aaaa/bbbb/ccccccccccccc']], 13)).toEqual([
    'x  aaaa/bbbb/',
    '   cccccccccc',
    '   ccc',
  ]);
});

test('a row of one cell stays whole, and a cell keeps its indent', () => {
  const code = 'call(); '.repeat(9).trim();
  expect(alignColumns([['1', '  one two three'], [code]], 12)).toEqual([
    '1    one two',
    '   three',
    code,
  ]);
});

test('with no room for its columns, a table is stacked, under its headings if it has any', () => {
  const rows = [
    ['ID', 'NAME', 'WHERE'],
    ['1', 'a rather long name', 'src/one.ts:1'],
    ['2', '', 'b.ts:2'],
  ];
  expect(alignColumns(rows, 20)).toEqual([
    'ID     1',
    'NAME   a rather long',
    '       name',
    'WHERE  src/one.ts:1',
    '',
    'ID     2',
    'WHERE  b.ts:2',
  ]);
  expect(alignColumns([Array(3).fill('0123456789'), ['one whole line of code']], 20)).toEqual([
    ...Array(3).fill('  0123456789'),
    'one whole line of code',
  ]);
});

test('off a terminal, a very long cell is whole and widens no other row', () => {
  const long = 'x'.repeat(200);
  expect(
    alignColumns([
      [long, '1'],
      ['a', '2'],
      ['bb', '3'],
    ]),
  ).toEqual([`${long}  1`, 'a   2', 'bb  3']);
});

test('wide and combining characters count as a terminal shows them', () => {
  expect(
    alignColumns([
      ['日本', '1'],
      ['e\u0301', '2'],
    ]),
  ).toEqual(['日本  1', 'e\u0301     2']);
});
