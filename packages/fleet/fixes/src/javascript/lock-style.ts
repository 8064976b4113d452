// A lock keeps the addresses that it has, whichever mirror this user reads them through.
import { PUBLIC_REGISTRY } from './registry/sources';

const TARBALL = /(https?:\/\/[^\s"']+?\/)(?:@[^/\s"']+\/)?[^/\s"']+\/-\/[^\s"']+?\.tgz/g;
const PUBLIC = [PUBLIC_REGISTRY, 'https://registry.yarnpkg.com/'];

/** The registries that a lock's tarballs are in, the most used first. */
export function registriesIn(lock: string): string[] {
  const counts = new Map<string, number>();
  for (const [, registry = ''] of lock.matchAll(TARBALL))
    counts.set(registry, (counts.get(registry) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([registry]) => registry);
}

/** Gives the new entries of a lock on the public registry that address, and not the one of `mirror`. */
export function withAddressesOf(before: string, after: string, mirror: string): string {
  const [usual] = registriesIn(before);
  if (usual === undefined || !PUBLIC.includes(usual)) return after;
  return after.replace(TARBALL, (url, registry: string) =>
    [mirror, ...PUBLIC].includes(registry) && !before.includes(url)
      ? usual + url.slice(registry.length)
      : url,
  );
}
