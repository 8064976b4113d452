function fieldOf(thrown: unknown, field: string): string | undefined {
  // Not `instanceof Error`: errors from another realm fail that test.
  const value: unknown =
    typeof thrown === 'object' && thrown !== null ? Reflect.get(thrown, field) : undefined;
  return typeof value === 'string' ? value : undefined;
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCodeOf(thrown: unknown): string | undefined {
  return fieldOf(thrown, 'code');
}

/** The message of anything that can be thrown. */
export function messageOf(thrown: unknown): string {
  if (typeof thrown !== 'object' || thrown === null) return String(thrown);
  return fieldOf(thrown, 'message') ?? 'an object without a message was thrown';
}
