import fc from 'fast-check';
import { decodeText } from '../src/text';

const TEXT = 'name: café 😀\n';

const utf16le = (text: string) => Buffer.from(text, 'utf16le');
const utf32le = (text: string) =>
  Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0) ?? 0).buffer);

test.each([
  { as: 'UTF-8', bytes: Buffer.from(TEXT) },
  { as: 'UTF-8 with a mark', bytes: Buffer.from(`\ufeff${TEXT}`) },
  { as: 'UTF-16 LE', bytes: utf16le(TEXT) },
  { as: 'UTF-16 BE', bytes: utf16le(TEXT).swap16() },
  { as: 'UTF-16 LE with a mark', bytes: utf16le(`\ufeff${TEXT}`) },
  { as: 'UTF-16 BE with a mark', bytes: utf16le(`\ufeff${TEXT}`).swap16() },
  { as: 'UTF-32 LE with a mark', bytes: utf32le(`\ufeff${TEXT}`) },
  { as: 'UTF-32 BE with a mark', bytes: utf32le(`\ufeff${TEXT}`).swap32() },
])('reads text saved as $as', ({ bytes }) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test.each([
  { what: 'nothing', bytes: [], text: '' },
  { what: 'every kind of line end', bytes: [97, 13, 10, 98, 13, 99, 10], text: 'a\nb\nc\n' },
  { what: 'Windows-1252', bytes: [0x80, 0x93, 0xe9, 0x94, 0x9f], text: '€“é”Ÿ' },
  { what: 'UTF-8 with a stray NUL', bytes: [97, 0, 98, 99, 100, 101], text: 'a\0bcde' },
  {
    what: 'damaged UTF-8 with a mark',
    bytes: [0xef, 0xbb, 0xbf, 0xc3, 0xa9, 0xff],
    text: 'é\ufffd',
  },
  { what: 'damaged UTF-32', bytes: [0, 0, 0xfe, 0xff, 9, 9, 9, 9, 0], text: '\ufffd\ufffd' },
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
