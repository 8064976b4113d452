export type Reference = {
  readonly name: string;
  /** A version, or a range in square brackets. */
  readonly range: string;
  readonly revision: string | undefined;
};

/** `name/version@user/channel#revision%time`, of which the first two are required. */
export function parseReference(text: string): Reference | undefined {
  const [, name, range, revision] =
    /^([\w.+-]+)\/(\[[^\]]*\]|[\w.+-]+)(?:@[^#]*)?(?:#(\w+)\S*)?$/.exec(text.trim()) ?? [];
  return name && range ? { name, range, revision } : undefined;
}
