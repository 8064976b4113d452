import { isClone, originOf, remoteOf, slugOn } from '@codegenie/remotes';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { realPathOf } from '@codegenie/safe-fs';
import { maskCredentials } from '@codegenie/sanitizer';
import { join } from 'node:path';
import { absolutePath } from '../places';
import type { Entry } from './list';

export interface Repository {
  /** `owner/name` on GitHub, `host/path` elsewhere, or a path. It holds no credential. */
  readonly name: string;
  /** One step of a path, which stands for it in our folders. */
  readonly key: string;
  /** Its line of the list, with any path made absolute and any credential masked. */
  readonly entry: string;
  /** Set if it is on the fleet's GitHub host. */
  readonly slug?: string;
  /** The user's own folder, which is only ever read. For a path that was listed, it may be missing. */
  readonly clone?: string;
  /** Where to fetch from if there is no clone to ask. */
  readonly url?: string;
}

export interface Surroundings {
  readonly home: string;
  /** Relative paths start here. */
  readonly listFolder: string;
  readonly codeRoot: string;
  readonly githubHost: string;
}

function named(name: string, isCaseBlind: boolean): Pick<Repository, 'name' | 'key'> {
  const identity = isCaseBlind ? name.toLowerCase() : name;
  const readable = identity
    .split('/')
    .slice(-2)
    .join('+')
    .replace(/[^\w+-]/g, '_')
    .slice(-60);
  return { name, key: `${readable}-${bareHex(identityDigest(identity)).slice(0, 12)}` };
}

function identify(url: string, githubHost: string): Omit<Repository, 'entry'> | undefined {
  const remote = remoteOf(url);
  if (!remote) return undefined;
  const slug = slugOn(githubHost, remote);
  const name = slug ?? maskCredentials(`${remote.host}/${remote.path}`);
  return { ...named(name, slug !== undefined), slug };
}

/** `<root>/<name>` may well be another owner's repository of the same name. */
function cloneOf(slug: string, { codeRoot, githubHost }: Surroundings): string | undefined {
  return [join(codeRoot, slug), join(codeRoot, slug.split('/')[1] ?? '')].find((folder, index) => {
    if (!isClone(folder)) return false;
    const other = identify(originOf(folder)?.url ?? '', githubHost);
    return index === 0 || !other || other.name.toLowerCase() === slug.toLowerCase();
  });
}

export function resolveEntry(
  { kind, text }: Omit<Entry, 'line'>,
  around: Surroundings,
): Repository {
  const { githubHost } = around;
  if (kind === 'slug') {
    const clone = cloneOf(text, around);
    const url = `https://${githubHost}/${text}.git`;
    return {
      ...named(text, true),
      entry: text,
      slug: text,
      url,
      clone: clone && realPathOf(clone),
    };
  }
  if (kind === 'url') {
    const entry = maskCredentials(text);
    const identity = identify(text, githubHost);
    const clone = identity?.slug === undefined ? undefined : cloneOf(identity.slug, around);
    return {
      ...(identity ?? named(entry, false)),
      entry,
      url: text,
      clone: clone && realPathOf(clone),
    };
  }
  const written = absolutePath(text, around.listFolder, around.home);
  const clone = realPathOf(written) ?? written;
  const identity = identify(originOf(clone)?.url ?? '', githubHost) ?? named(clone, false);
  return { ...identity, entry: clone, clone };
}

/** The first line that names a repository wins, however the others spell it. */
export function resolveEntries(entries: readonly Entry[], around: Surroundings): Repository[] {
  const seen = new Set<string>();
  return entries
    .map((entry) => resolveEntry(entry, around))
    .filter(({ key, clone, url }) => {
      // Two slugs may both fall back on one `<root>/<name>`, and are still two repositories.
      const isRepeat = seen.has(key) || (url === undefined && seen.has(clone ?? key));
      seen.add(key).add(clone ?? key);
      return !isRepeat;
    });
}
