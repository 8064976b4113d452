export const MAX_MEGABYTES = 64;
export const MAX_DEPTH = 256;
export const MAX_ALIASED_VALUES = 1_000_000;

/** The `yaml` library holds hundreds of bytes for each token, and would exhaust the heap. */
export const MAX_YAML_TOKENS = 2_000_000;

/** Megabytes alone do not bound memory: `{},` is three bytes of text and hundreds of tree. */
export const MAX_SEPARATORS = 4_000_000;

const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

export function isTooLarge(source: string | Uint8Array): boolean {
  if (source.length > MAX_BYTES) return true;
  // A code unit is at most three bytes of UTF-8, so most texts need no measuring.
  return source.length * 3 > MAX_BYTES && Buffer.byteLength(source) > MAX_BYTES;
}

/** Counts whatever can bring another value, in any of the formats and even inside strings. */
export function isTooDense(text: string): boolean {
  if (text.length <= MAX_SEPARATORS) return false;
  const separator = /[\n,.[{<=]|- /g;
  let count = 0;
  while (count <= MAX_SEPARATORS && separator.test(text)) count++;
  return count > MAX_SEPARATORS;
}
