import { bareHex, identityDigest } from '@codegenie/hashing';

/** Who made a document and when, and a name that no other content shares. */
export type Stamp = {
  readonly toolVersion: string;
  /** UTC, in whole seconds. */
  readonly time: string | null;
  readonly uuid: string;
};

export function hexOf(text: string): string {
  return bareHex(identityDigest(text));
}

/** Shaped as version 5, the name-based kind, which strict readers accept where they refuse version 8. */
export function uuidOf(content: string): string {
  const hex = hexOf(content);
  const variant = '89ab'.charAt(Number.parseInt(hex.charAt(16), 16) % 4);
  return [
    hex.slice(0, 8),
    hex.slice(8, 12),
    `5${hex.slice(13, 16)}`,
    `${variant}${hex.slice(17, 20)}`,
    hex.slice(20, 32),
  ].join('-');
}
