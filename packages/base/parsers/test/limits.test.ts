import type { Result } from '@codegenie/errors';
import { parseJson, parseJsonc, parseToml, parseXml, parseYaml, type ParseProblem } from '../src';
import { problemOf } from './outcomes';

type Parse = (text: string) => Result<unknown, ParseProblem>;

const lists = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

test.each<[string, Parse, (depth: number) => string]>([
  ['JSON', parseJson, lists],
  ['flow YAML', parseYaml, lists],
  ['block YAML', parseYaml, (depth) => `${'- '.repeat(depth)}x`],
  ['anchored YAML', parseYaml, (depth) => `${'- '.repeat(depth)}&a x`],
  ['TOML arrays', parseToml, (depth) => `a = ${lists(depth - 1)}`],
  ['TOML keys', parseToml, (depth) => `${'a.'.repeat(depth - 1)}a = 1`],
  ['XML', parseXml, (depth) => '<a>'.repeat(depth) + '</a>'.repeat(depth)],
])('%s may nest 256 levels and no more', (_name, parse, nested) => {
  expect(parse(nested(256)).ok).toBe(true);
  for (const depth of [257, 100_000]) {
    expect(problemOf(parse(nested(depth)))).toMatchObject({
      code: 'TOO_DEEP',
      message: 'the file is nested deeper than the limit of 256 levels',
    });
  }
});

describe.each<[string, Parse]>([
  ['JSON', parseJson],
  ['JSONC', parseJsonc],
  ['YAML', parseYaml],
  ['TOML', parseToml],
  ['XML', parseXml],
])('%s', (_name, parse) => {
  test('is refused past 64 MB', () => {
    expect(problemOf(parse('é'.repeat(33 * 1024 * 1024)))).toEqual({
      code: 'FILE_TOO_LARGE',
      message: 'the file is larger than the limit of 64 MB',
    });
  });

  test('is refused when its tree could exhaust the heap', () => {
    expect(problemOf(parse(`[${'{},'.repeat(2_000_000)}]`))?.code).toBe('FILE_TOO_LARGE');
  });

  test('is never quoted in a problem', () => {
    const problem = problemOf(parse('{"hunter2": "hunter2'));
    expect(problem).toMatchObject({ code: 'BAD_SYNTAX', line: 1 });
    expect(problem?.message).not.toContain('hunter2');
  });
});

test.each<[string, Parse]>([
  ['// note', parseJson],
  ['/* note */', parseJsonc],
  ['# note', parseYaml],
  ['<!-- note -->', parseXml],
])('a file of white space, or of %s alone, is empty', (comment, parse) => {
  for (const text of ['', '\ufeff \t\r\n', `${comment}\n`]) {
    expect(problemOf(parse(text))?.code).toBe('EMPTY_FILE');
  }
});
