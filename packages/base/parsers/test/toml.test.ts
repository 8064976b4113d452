import fc from 'fast-check';
import { parse } from 'smol-toml';
import { at, parseToml, textsOf, toPlain } from '../src';
import { mutated } from './mutations';
import { linesOf, problemOf, valueOf } from './outcomes';

const RUNS = 3000;

const SAMPLE = `# top
title = """
[not.a.table] "" \\"""
""""
[tool.a]
x.y = 1
[tool]
list = [ # note ]
  'a',
  { "k.q" = [true] },
]
[[package]]
name = "a\\u00e9"
[[package]]
[package.extras]
'b' = '''
'''
`;

test('gives the lines of keys, tables, arrays of tables and items', () => {
  expect(linesOf(valueOf(parseToml(SAMPLE)))).toEqual({
    title: 2,
    tool: 7,
    'tool.a': 5,
    'tool.a.x': 6,
    'tool.a.x.y': 6,
    'tool.list': 8,
    'tool.list.0': 9,
    'tool.list.1': 10,
    'tool.list.1.k.q': 10,
    'tool.list.1.k.q.0': 10,
    package: 12,
    'package.0': 12,
    'package.0.name': 13,
    'package.1': 14,
    'package.1.extras': 15,
    'package.1.extras.b': 16,
  });
});

test('keeps spellings, and gives dates and huge integers as text', () => {
  const spellings = ['3.10', '0xff', '1_000', '1979-05-27 07:32:00Z', '9223372036854775807'];
  const list = at(valueOf(parseToml(`a = [${spellings.join(', ')}]`)), 'a');
  expect(textsOf(list)).toEqual(spellings);
  expect(toPlain(list)).toEqual([3.1, 255, 1000, ...spellings.slice(3)]);
});

test.each(['', '# note'])('reads %j as an empty table', (text) => {
  expect(toPlain(valueOf(parseToml(text)))).toEqual({});
});

test.each([
  'a = 1\na = 2',
  '[a]\n[a]',
  'a = {}\n[a.b]',
  'a = []\n[[a]]',
  'a.b = 1\n[a]',
  'a = 1\nb = 01',
  'a = """\n\\q"""',
  'a = 1\nb = "x',
  'a = 1\nb = 1 c = 2',
  'a = 1\n# \0',
])('names the line of the mistake in %j', (text) => {
  expect(problemOf(parseToml(text))).toMatchObject({ code: 'BAD_SYNTAX', line: 2 });
});

describe('accepts and reads exactly what smol-toml does', () => {
  const key = fc
    .array(fc.constantFrom('a', 'a', 'b', '"a"', '__proto__'), { minLength: 1, maxLength: 3 })
    .map((names) => names.join('.'));
  const value = fc.constantFrom(
    '1',
    '-1.5e3',
    'true',
    '""',
    "'\\'",
    '[]',
    '[{}]',
    '{}',
    '{a.b = 1, a.c = 2}',
  );
  const statement = fc.oneof(
    key.map((name) => `[${name}]`),
    key.map((name) => `[[${name}]]`),
    fc.tuple(key, value).map((pair) => pair.join(' = ')),
  );
  const statements = fc.array(statement, { maxLength: 5 }).map((lines) => lines.join('\n'));
  const pieces = [...'[]{}"\'\\.,=#\n\t 0_', '"""', "'''"];

  const byLibrary = (text: string) => {
    try {
      return JSON.stringify(parse(text));
    } catch {
      return undefined;
    }
  };

  test.each([
    { texts: 'that define and redefine tables', source: statements },
    { texts: 'of damaged statements', source: mutated(statements, pieces) },
    { texts: 'cut from a manifest', source: mutated(fc.constant(SAMPLE), pieces) },
  ])('on texts $texts', ({ source }) => {
    const agreement = fc.property(source, (text) => {
      const result = parseToml(text);
      expect(result.ok ? JSON.stringify(toPlain(result.value)) : undefined).toBe(byLibrary(text));
    });
    fc.assert(agreement, { seed: 1, numRuns: RUNS });
  });
});
