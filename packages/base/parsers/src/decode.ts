import { normalizeText } from './lines';

type WideEncoding = 'utf-16le' | 'utf-16be' | 'utf-32le' | 'utf-32be';

const SAMPLE_BYTES = 1024;

// Bytes 0x80 to 0x9F. Some Node releases decode the label "windows-1252" as plain Latin-1.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/**
 * Reads UTF-8, UTF-16 or UTF-32, and anything else as Windows-1252. The result has no byte order
 * mark, and every line ends in `\n`.
 */
export function decodeText(bytes: Uint8Array): string {
  const wide = wideEncodingOf(bytes);
  return normalizeText(wide === undefined ? decodeNarrow(bytes) : decodeWide(bytes, wide));
}

export function decodeWindows1252(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252.charAt(control.charCodeAt(0) - 0x80));
}

function decodeNarrow(bytes: Uint8Array): string {
  // A mark settles the encoding, so one damaged byte costs one character.
  const fatal = !startsWith(bytes, [0xef, 0xbb, 0xbf]);
  try {
    return new TextDecoder('utf-8', { fatal }).decode(bytes);
  } catch {
    return decodeWindows1252(bytes);
  }
}

function wideEncodingOf(bytes: Uint8Array): WideEncoding | undefined {
  if (startsWith(bytes, [0xff, 0xfe, 0, 0])) return 'utf-32le';
  if (startsWith(bytes, [0, 0, 0xfe, 0xff])) return 'utf-32be';
  if (startsWith(bytes, [0xff, 0xfe])) return 'utf-16le';
  if (startsWith(bytes, [0xfe, 0xff])) return 'utf-16be';
  return unmarkedUtf16(bytes.subarray(0, SAMPLE_BYTES));
}

/** Source text is mostly ASCII, which in UTF-16 has a NUL on the same side of every pair. */
function unmarkedUtf16(sample: Uint8Array): WideEncoding | undefined {
  if (!sample.includes(0)) return undefined;
  const pairs = sample.length >> 1;
  let lean = 0;
  for (let at = 0; at < pairs * 2; at += 2) {
    lean += Number(sample[at + 1] === 0) - Number(sample[at] === 0);
  }
  if (Math.abs(lean) * 2 <= pairs) return undefined;
  return lean > 0 ? 'utf-16le' : 'utf-16be';
}

function decodeWide(bytes: Uint8Array, encoding: WideEncoding): string {
  if (encoding === 'utf-16le' || encoding === 'utf-16be') {
    return new TextDecoder(encoding).decode(bytes);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const utf16 = Buffer.alloc(bytes.length);
  let length = 0;
  for (let at = 0; at + 4 <= bytes.length; at += 4) {
    const point = view.getUint32(at, encoding === 'utf-32le');
    const isCharacter = point < 0xd800 || (point > 0xdfff && point <= 0x10ffff);
    length += utf16.write(String.fromCodePoint(isCharacter ? point : 0xfffd), length, 'utf16le');
  }
  return utf16.toString('utf16le', 0, length) + (bytes.length % 4 === 0 ? '' : '\ufffd');
}

function startsWith(bytes: Uint8Array, mark: readonly number[]): boolean {
  return mark.every((byte, at) => bytes[at] === byte);
}
