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
  // Rows repeat the same few keys thousands of times.
  const plainKeys = new Set<string>();
  function findIn(container: unknown): string | undefined {
    if (typeof container !== 'object' || container === null) return undefined;
    if (Array.isArray(container)) {
      for (let index = 0; index < container.length; index += 1) {
        const below = findIn(container[index]);
        if (below !== undefined) return `/${index}${below}`;
      }
      return undefined;
    }
    for (const key of Object.keys(container)) {
      const inner: unknown = Reflect.get(container, key);
      if (!plainKeys.has(key)) {
        if (isSecretField(key, inner)) return pointerSegment(key);
        if (!SECRET_WORD.test(key)) plainKeys.add(key);
      }
      const below = typeof inner === 'object' ? findIn(inner) : undefined;
      if (below !== undefined) return pointerSegment(key) + below;
    }
    return undefined;
  }
  return findIn(value);
}
