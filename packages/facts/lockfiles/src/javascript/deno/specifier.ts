/** JSR's packages have the names that its npm registry gives them, as they do in a `package.json`. */
export function npmNameOf(registry: string, name: string): string {
  return registry === 'jsr' ? `@jsr/${name.replace('@', '').replace('/', '__')}` : name;
}

/** `npm:name@range/path` or `jsr:@scope/name@range/path`. */
export function parseSpecifier(text: string): { name: string; range: string | null } | undefined {
  const [, registry, name, range = null] =
    /^(npm|jsr):\/?((?:@[^/@]+\/)?[^/@]+)(?:@([^/]+))?/.exec(text) ?? [];
  return registry && name ? { name: npmNameOf(registry, name), range } : undefined;
}
