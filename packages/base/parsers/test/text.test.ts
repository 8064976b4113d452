import { ok } from '@codegenie/errors';
import fc from 'fast-check';
import { parseJson, parseYaml } from '../src';
import { decodeText, parseText } from '../src/text';
import { problemOf } from './outcomes';

const TEXT = 'name: café 😀\n';

const utf16le = (text: string) => Buffer.from(text, 'utf16le');
const utf32le = (text: string) =>
  Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0) ?? 0).buffer);

test.each([
  { as: 'UTF-8', bytes: Buffer.from(TEXT) },
  { as: 'UTF-8 with a mark', bytes: Buffer.from(`\ufeff${TEXT}`) },
  { as: 'UTF-16 LE with a mark', bytes: utf16le(`\ufeff${TEXT}`) },
  { as: 'UTF-16 BE with a mark', bytes: utf16le(`\ufeff${TEXT}`).swap16() },
])('reads text saved as $as', ({ bytes }) => {
  expect(decodeText(bytes)).toBe(TEXT);
  expect(parseText(bytes, ok)).toEqual(ok(TEXT));
});

test.each([
  { cause: 'UTF-16 without a byte order mark', bytes: utf16le(TEXT) },
  { cause: 'UTF-16 without a byte order mark', bytes: utf16le(TEXT).swap16() },
  { cause: 'UTF-32', bytes: utf32le(TEXT) },
  { cause: 'UTF-32', bytes: utf32le(TEXT).swap32() },
  { cause: 'UTF-32', bytes: utf32le(`\ufeff${TEXT}`) },
  { cause: 'UTF-32', bytes: utf32le(`\ufeff${TEXT}`).swap32() },
])('names $cause, even for a reader that would take anything', ({ cause, bytes }) => {
  expect(parseText(bytes, ok)).toEqual({
    ok: false,
    problem: { code: 'BAD_SYNTAX', message: `the file seems to be ${cause}; save it as UTF-8` },
  });
});

test('a Latin-1 comment costs nothing', () => {
  expect(parseText(Buffer.from('# café\na: 1\n', 'latin1'), parseYaml)).toEqual(
    parseYaml('#\na: 1\n'),
  );
});

test.each([
  {
    saved: 'latin1',
    message: 'the file is not valid JSON; it is not UTF-8, which may be the cause',
  },
  { saved: 'utf8', message: 'the file is not valid JSON' },
] as const)('a file in $saved that cannot be parsed says "$message"', ({ saved, message }) => {
  expect(problemOf(parseText(Buffer.from('{\n\xa0}', saved), parseJson))).toEqual({
    code: 'BAD_SYNTAX',
    message,
    line: 2,
  });
});

test.each([
  { what: 'nothing', bytes: [], text: '' },
  { what: 'every kind of line end', bytes: [97, 13, 10, 98, 13, 99, 10], text: 'a\nb\nc\n' },
  { what: 'Latin-1, leniently', bytes: [97, 0xe9, 10, 98], text: 'a\ufffd\nb' },
  { what: 'UTF-8 with a stray NUL', bytes: [97, 0, 98, 99, 100, 101], text: 'a\0bcde' },
  {
    what: 'damaged UTF-8 with a mark',
    bytes: [0xef, 0xbb, 0xbf, 0xc3, 0xa9, 0xff],
    text: 'é\ufffd',
  },
])('reads $what', ({ bytes, text }) => {
  expect(decodeText(Uint8Array.from([1, ...bytes]).subarray(1))).toBe(text);
});

test('gives text without a carriage return for any bytes', () => {
  const mark = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xff, 0xfe, 0, 0]);
  fc.assert(
    fc.property(mark, fc.uint8Array(), (start, rest) => {
      expect(decodeText(Uint8Array.from([...start, ...rest]))).not.toContain('\r');
    }),
    { seed: 1 },
  );
});
