// How one flaw bears on one version of a package.
import { compareText } from '@codegenie/probe-contract';
import { satisfies } from '@codegenie/versions';
import type { Advisory, Affected, AffectedCode } from '../advisory';
import { packageKey, type Covered } from '../ecosystems';
import type { Order } from './intervals';
import { coversAll, matchRange, matchVersion, versionsOf } from './verdict';
import type { Match, Versions } from './verdict';

export interface PackageVersion {
  /** A purl type, or `github-actions`. */
  readonly ecosystem: string;
  readonly name: string;
  readonly version: string | null;
  /** What is asked for, where no version is locked. */
  readonly range?: string | null;
}

export interface Bearing {
  readonly match: Match;
  /** The lowest later version that is said to fix it, and that none of its records takes in. */
  readonly fixed_in: string | null;
  /** It takes in every version, as when a name was only ever used for malware. */
  readonly isForAnyVersion: boolean;
  readonly code: readonly AffectedCode[];
}

const PRERELEASE = /-(?:rc|alpha|beta)/i;

function fixFor(
  versions: Versions,
  version: string | null,
  order: Order,
  isAllowed: (fix: string) => boolean,
): string | null {
  const fixes = versions.fixes
    .filter((fix) => matchVersion(versions, fix, order) !== 'affected')
    .sort((a, b) => order(a, b) ?? compareText(a, b));
  // With no version to start from, only the last fix is sure to be above the affected ones. A release beats a later prerelease.
  const last = fixes.at(-1) ?? null;
  const release = fixes.findLast((fix) => !PRERELEASE.test(fix));
  if (version === null) return release !== undefined && isAllowed(release) ? release : last;
  const fix = fixes.find((one) => (order(one, version) ?? 0) > 0);
  // Go's versions and most tags start with a `v` that advisories leave out.
  return fix !== undefined && /^v\d/.test(version) && /^\d/.test(fix) ? `v${fix}` : (fix ?? null);
}

/** `records` are aliases of each other. Those that take the version in come back `narrowed` to it. */
export function bearingOf(
  records: readonly Advisory[],
  { name, version, range }: PackageVersion,
  ecosystem: Covered,
  order: Order,
): (Bearing & { readonly narrowed: readonly Advisory[] }) | undefined {
  const key = packageKey(ecosystem, name);
  const isOwn = (entry: Affected): boolean =>
    entry.ecosystem === ecosystem.id && packageKey(ecosystem, entry.name) === key;
  const matchOf = (versions: Versions): Match | undefined =>
    version === null
      ? matchRange(versions, range, ecosystem.versions)
      : matchVersion(versions, version, order);
  const own = records.map((record) => ({ ...record, affected: record.affected.filter(isOwn) }));
  const entries = own.flatMap(({ affected }) => affected);
  const versions = versionsOf(entries, order);
  const match = matchOf(versions);
  if (match === undefined) return undefined;
  return {
    match,
    fixed_in: fixFor(
      versions,
      version,
      order,
      (fix) => satisfies(ecosystem.versions, fix, range ?? null) === true,
    ),
    isForAnyVersion: coversAll(versions),
    code: entries.flatMap(({ code }) => code ?? []),
    narrowed: own.filter(({ affected }) => matchOf(versionsOf(affected, order)) === match),
  };
}
