// Rules for names that several ecosystems share.

export function asWritten(name: string): string {
  return name;
}

export function lowerCase(name: string): string {
  return name.toLowerCase();
}

/** `a.b.c`, `a.b`, `a`. No package's name has as many parts as a crafted import can. */
export function prefixesOf(path: string, separator: string): string[] {
  const parts = path.split(separator, 16);
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join(separator));
}

/** Splits a name at its first `separator`. */
export function splitGroup(
  name: string,
  separator: string,
): { group: string; name: string } | undefined {
  const at = name.indexOf(separator);
  return at > 0 ? { group: name.slice(0, at), name: name.slice(at + 1) } : undefined;
}
