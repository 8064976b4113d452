export type XmlElement = {
  /** Without its namespace prefix. */
  readonly name: string;
  /** By their names as written, prefixes included. */
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly XmlElement[];
  /** Its own text and CDATA, trimmed, without that of its children. */
  readonly text: string;
  readonly line: number;
};

/** Follows the first child of each name. */
export function child(
  element: XmlElement | undefined,
  ...names: readonly string[]
): XmlElement | undefined {
  let found = element;
  for (const name of names) found = found?.children.find((next) => next.name === name);
  return found;
}

/** Follows every child of each name: `children(project, 'ItemGroup', 'PackageReference')`. */
export function children(
  element: XmlElement | undefined,
  ...names: readonly string[]
): readonly XmlElement[] {
  if (element === undefined) return [];
  if (names.length === 0) return element.children;
  let found = [element];
  for (const name of names) {
    found = found.flatMap((parent) => parent.children.filter((next) => next.name === name));
  }
  return found;
}

/** Undefined when the child is missing or empty. */
export function childText(
  element: XmlElement | undefined,
  ...names: readonly string[]
): string | undefined {
  const text = child(element, ...names)?.text;
  return text === '' ? undefined : text;
}

export function attributeOf(element: XmlElement | undefined, name: string): string | undefined {
  return element?.attributes.get(name);
}
