/** Bytes, or text as UTF-8. What is too large to hold whole comes in pieces, which must not split a character. */
export type Content = Uint8Array | string | Iterable<Uint8Array | string>;

export function isWhole(content: Content): content is Uint8Array | string {
  return typeof content === 'string' || ArrayBuffer.isView(content);
}

export function bytesOf(piece: Uint8Array | string): Uint8Array {
  return typeof piece === 'string' ? Buffer.from(piece) : piece;
}
