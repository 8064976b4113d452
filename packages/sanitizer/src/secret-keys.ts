/** `tokenizer` and `secretary` are ordinary words. */
export const SECRET_WORD =
  /secret(?!ar[iy])|token(?!i[sz](?:e|ing|ation))|passw(?:or)?d|passphrase|credential|bearer|(?:api|access|private)[\W_]?key/i;

/** A count of secrets or a flag about a token gives nothing away. */
export function isSecretField(key: string, value: unknown): boolean {
  return typeof value !== 'number' && typeof value !== 'boolean' && SECRET_WORD.test(key);
}

export function pointerSegment(key: string): string {
  return `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

/** The JSON Pointer of the first secret-shaped field in `value`, at any depth. */
export function findSecretField(value: unknown): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  for (const key of Object.keys(value)) {
    const inner = (value as Record<string, unknown>)[key];
    const below = isSecretField(key, inner) ? '' : findSecretField(inner);
    if (below !== undefined) return pointerSegment(key) + below;
  }
  return undefined;
}
