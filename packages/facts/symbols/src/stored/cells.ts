// Whole numbers as text that Node decodes in one call. JSON would put each of them on the heap, and a
// question about a common name opens millions. It is hexadecimal, which no token's pattern matches,
// so that the sanitizer leaves it as it is.

export type Cells = Int16Array | Int32Array;

/** The first character is the size of a cell in bytes. */
export function encodeCells(numbers: readonly number[]): string {
  const isNarrow = numbers.every((one) => (one << 16) >> 16 === one);
  const cells = isNarrow ? new Int16Array(numbers) : new Int32Array(numbers);
  return `${cells.BYTES_PER_ELEMENT}${Buffer.from(cells.buffer).toString('hex')}`;
}

export function decodeCells(text: string): Cells {
  const { buffer, byteOffset, length } = Buffer.from(text.slice(1), 'hex');
  return text.startsWith('2')
    ? new Int16Array(buffer, byteOffset, length / 2)
    : new Int32Array(buffer, byteOffset, length / 4);
}
