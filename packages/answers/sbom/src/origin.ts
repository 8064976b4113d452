// Where a package came from and what its bytes hash to, in the words that both formats share.
import type { Package } from '@codegenie/answer-kit';
import { sortedOnce } from '@codegenie/probes/facts';

export type Source = NonNullable<Package['source']>;

export type Origin = {
  /** More than one where its locks disagree. */
  readonly sources: readonly Source[];
  /** The source that every lock gives it. */
  readonly source: Source | null;
  /** `algorithm` is `MD5` or such as `SHA-256`. */
  readonly hashes: readonly { readonly algorithm: string; readonly hex: string }[];
};

const QUALIFIERS = { git: 'vcs_url', registry: 'repository_url', archive: 'download_url' };

/** As SPDX spells a location. Git's short form `git@host:path` is no URL, so it is written out. */
export function locationOf({ kind, url, revision }: Source): string {
  const full = kind === 'git' ? url.replace(/^([\w.-]+@[\w.-]+):(?!\/\/)/, 'ssh://$1/') : url;
  const location = kind === 'git' ? `git+${full}${revision ? `@${revision}` : ''}` : full;
  return location.replace(/[^\w.~:/@!$&'()*+,;=%-]|%(?![\dA-Fa-f]{2})/gu, (char) =>
    Buffer.from(char).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
}

/** Without a qualifier, a scanner would take the package for its namesake in the public registry. */
export function qualifiedPurl(purl: string, source: Source | null): string {
  if (source === null) return purl;
  const value = encodeURIComponent(locationOf(source)).replaceAll('%3A', ':');
  return `${purl}?${QUALIFIERS[source.kind]}=${value}`;
}

/** Go's `h1` is a SHA-256 of a module's files. Commits and the digests of Yarn's cache are left out. */
export function originOf(rows: readonly Package[]): Origin {
  const distinct = new Map(rows.map(({ source }) => [source && locationOf(source), source]));
  const sources = [...distinct.values()].filter((source) => source !== undefined);
  return {
    sources,
    source: distinct.size === 1 ? (sources[0] ?? null) : null,
    hashes: sortedOnce(rows.flatMap(({ digests = [] }) => digests)).flatMap((digest) => {
      const [, name, hex] =
        /^(md5|sha\d+):([\da-f]+)$/.exec(digest.replace(/^h1:/, 'sha256:')) ?? [];
      return name && hex ? { algorithm: name.toUpperCase().replace('SHA', 'SHA-'), hex } : [];
    }),
  };
}
