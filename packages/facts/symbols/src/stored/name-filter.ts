// A Bloom filter of the names in a batch of files. It lets a question pass over most batches unopened.

const BITS_PER_NAME = 12;
const HASHES = 6;

function bitsOf(name: string, size: number): number[] {
  let first = 0x811c9dc5;
  let second = name.length;
  for (let at = 0; at < name.length; at += 1) {
    first = Math.imul(first ^ name.charCodeAt(at), 0x01000193);
    second = Math.imul(second + name.charCodeAt(at), 0x9e3779b1) ^ (second >>> 15);
  }
  const bits: number[] = [];
  for (let n = 0; n < HASHES; n += 1) bits.push(((first + Math.imul(n, second)) >>> 0) % size);
  return bits;
}

/** In hexadecimal, which no token's pattern matches, so that the sanitizer leaves it as it is. */
export function filterOf(names: ReadonlySet<string>): string {
  const bytes = Buffer.alloc(Math.ceil((names.size * BITS_PER_NAME) / 8) + 1);
  for (const name of names) {
    for (const bit of bitsOf(name, bytes.length * 8))
      bytes[bit >>> 3] = (bytes[bit >>> 3] ?? 0) | (1 << (bit & 7));
  }
  return bytes.toString('hex');
}

export function mayHold(filter: string, name: string): boolean {
  return bitsOf(name, filter.length * 4).every((bit) => {
    const at = (bit >>> 3) * 2;
    return (parseInt(filter.slice(at, at + 2), 16) & (1 << (bit & 7))) !== 0;
  });
}
