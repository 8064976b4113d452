// The files to import, from the paths that were given.
import { CodegenieError } from '@codegenie/errors';
import { kindOf, listFolder, realPathOf } from '@codegenie/safe-fs';
import { basename, dirname, join, resolve } from 'node:path';
import { FEEDS } from '../ecosystems';

export interface Source {
  /** As the user knows it. */
  readonly label: string;
  readonly path: string;
  readonly kind: 'zip' | 'json' | 'epss';
  /** The ecosystem that its folder is named after, as in OSV's bucket. */
  readonly feed: string | undefined;
  /** It is `<Ecosystem>/all.zip`, and so the whole of its feed. */
  readonly isWholeFeed: boolean;
}

/** Hidden files, and what macOS adds to a zip, are not advisories. */
export function isHidden(path: string): boolean {
  return /(?:^|\/)(?:\.[^./]|__MACOSX\/)/.test(path);
}

export function feedIn(folder: string): string | undefined {
  return FEEDS.find((name) => name === basename(folder));
}

function kindByName(name: string, wasNamed: boolean): Source['kind'] | undefined {
  if (/\.zip$/i.test(name)) return 'zip';
  if (/\.json$/i.test(name)) return 'json';
  // The bucket has lists of its own in CSV.
  const isScores = /\.csv(?:\.gz)?$/i.test(name) && (wasNamed || name !== 'modified_id.csv');
  return isScores ? 'epss' : undefined;
}

function sourceAt(label: string, path: string, kind: Source['kind']): Source {
  const feed = feedIn(dirname(resolve(label)));
  const isWholeFeed = feed !== undefined && basename(label) === 'all.zip';
  return { label, path, kind, feed, isWholeFeed };
}

function* sourcesIn(label: string, folder: string, seen: Set<string>): Generator<Source> {
  if (seen.has(folder)) return;
  seen.add(folder);
  const entries = listFolder(folder);
  if (!entries)
    throw new CodegenieError('PATH_UNREADABLE', `${label} cannot be read`, 'check its permissions');
  for (const { name, kind } of entries.filter((entry) => !isHidden(entry.name))) {
    const inside = join(folder, name);
    const path = kind === 'link' ? (realPathOf(inside) ?? inside) : inside;
    const format = kindByName(name, false);
    if ((kind === 'link' ? kindOf(path) : kind) === 'folder')
      yield* sourcesIn(join(label, name), path, seen);
    else if (format) yield sourceAt(join(label, name), path, format);
  }
}

/** Whole feeds come first, so that a record beside one can supersede its copy there. */
export function findSources(paths: readonly string[]): Source[] {
  const seen = new Set<string>();
  const sources = paths.flatMap((label) => {
    const path = realPathOf(label);
    if (path === undefined)
      throw new CodegenieError('PATH_NOT_FOUND', `${label} does not exist`, 'check the path');
    if (kindOf(path) === 'folder') return [...sourcesIn(label, path, seen)];
    const kind = kindByName(basename(label), true);
    if (kind) return sourceAt(label, path, kind);
    throw new CodegenieError(
      'ADVISORIES_UNREADABLE',
      `${label} is of no kind that can be imported`,
      "give a folder, a .zip or .json of OSV's, CISA's .json, or EPSS scores as .csv or .csv.gz",
    );
  });
  return sources.sort((a, b) => Number(b.isWholeFeed) - Number(a.isWholeFeed));
}
