const NEWLINE = 0x0a;
/** As far as git looks for a zero byte. */
const BINARY_WINDOW = 8000;
const HEAD_BYTES = 32_768;
const HEAD_LINE_LENGTH = 200;
const NOT_ASCII = /[\x80-\xff]/;

const utf8 = new TextDecoder();

/** Recodes UTF-16, known by its byte order mark, so that every rule can work on UTF-8. */
export function toUtf8(bytes: Uint8Array): Uint8Array {
  const isLittleEndian = bytes[0] === 0xff && bytes[1] === 0xfe;
  if (!isLittleEndian && !(bytes[0] === 0xfe && bytes[1] === 0xff)) return bytes;
  const text = new TextDecoder(isLittleEndian ? 'utf-16le' : 'utf-16be').decode(bytes);
  return new TextEncoder().encode(text);
}

export function isBinary(bytes: Uint8Array): boolean {
  return (bytes.length > BINARY_WINDOW ? bytes.subarray(0, BINARY_WINDOW) : bytes).includes(0);
}

export function countLines(bytes: Uint8Array): number {
  let lines = bytes.length > 0 && bytes.at(-1) !== NEWLINE ? 1 : 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines += 1;
  return lines;
}

/**
 * The first lines, each trimmed and cut short, with single spaces inside. The cut is what keeps
 * content rules linear, provided that no rule repeats across lines.
 */
export function headOf(bytes: Uint8Array, lineLimit: number = Infinity): string {
  const window = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, HEAD_BYTES));
  // With a character for each byte, only the lines that are not ASCII need decoding.
  const text = window.toString('latin1');
  const lines: string[] = [];
  for (let start = 0; start < text.length && lines.length < lineLimit;) {
    const newline = text.indexOf('\n', start);
    const end = newline < 0 ? text.length : newline;
    const cut = Math.min(end, start + HEAD_LINE_LENGTH);
    const line = text.slice(start, cut);
    lines.push((NOT_ASCII.test(line) ? utf8.decode(window.subarray(start, cut)) : line).trim());
    start = end + 1;
  }
  return lines.join('\n').replace(/[ \t]{2,}|\t/g, ' ');
}

/** The first lines as they are, with a character for each byte. It is far cheaper than `headOf`. */
export function openingOf(bytes: Uint8Array, lineLimit: number): string {
  const window = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, HEAD_BYTES));
  let end = 0;
  for (let line = 0; line < lineLimit && end < window.length; line += 1)
    end = bytes.indexOf(NEWLINE, end) + 1 || window.length;
  return window.toString('latin1', 0, end);
}

/** How the last line starts, leaving aside blank ones. An inline source map makes it very long. */
export function lastLineStartOf(bytes: Uint8Array): string {
  const end = bytes.findLastIndex((byte) => byte > 0x20);
  return end < 0 ? '' : headOf(bytes.subarray(bytes.lastIndexOf(NEWLINE, end) + 1), 1);
}
