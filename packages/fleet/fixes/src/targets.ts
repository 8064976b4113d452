// Which locked copies a goal is about. They are found anew after each change, since fixing one
// package can move another to a version that still has a flaw.
import { CodegenieError, nearest } from '@codegenie/errors';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { compareVersions } from '@codegenie/versions';
import { onlyManaged } from './absent';
import { isAmong } from './flaws';
import type { Goal } from './options';
import type { Flaw, PackageVersion } from './report';
import { keyOf, type Locked, type Snapshot } from './snapshot';

export interface Target {
  readonly row: Locked;
  /** Those that are to go. An upgrade has none. */
  readonly flaws: readonly Flaw[];
}

export function packageOf({ ecosystem, name, version }: PackageVersion): PackageVersion {
  return { ecosystem, name, version };
}

export function isNamed(row: Pick<Locked, 'ecosystem' | 'name'>, name: string): boolean {
  const ecosystem = ecosystemOf(row.ecosystem);
  return ecosystem.canonicalName(row.name) === ecosystem.canonicalName(name);
}

/** Negative if the row is older than `version`, and NaN if one of them is no version. */
export function orderOf(row: PackageVersion, version: string): number {
  return compareVersions(ecosystemOf(row.ecosystem).versions, row.version, version) ?? NaN;
}

function flawIn({ id, aliases, severity, kind, reach }: Flaw): Flaw {
  return { id, aliases, severity, kind, reach };
}

/** `first` is the repository before any change. */
export async function targetsOf(
  goal: Goal,
  rows: readonly Locked[],
  first: Snapshot,
): Promise<Target[]> {
  if (goal.kind === 'upgrade')
    return rows
      .filter((row) => isNamed(row, goal.name) && orderOf(row, goal.version) < 0)
      .map((row) => ({ row, flaws: [] }));
  const original = new Set(first.packages.map(keyOf));
  const targets: Target[] = [];
  for (const row of rows) {
    const named = goal.findings.filter(
      ({ file, package: one }) => file === row.file && isNamed(row, one.name),
    );
    if (named.length === 0) continue;
    const present = original.has(keyOf(row)) ? undefined : await goal.flawsOf(packageOf(row));
    const flaws = named
      .filter((one) => (present ? isAmong(one, present) : one.package.version === row.version))
      .filter((one, index, all) => !isAmong(one, all.slice(0, index)))
      .map(flawIn);
    if (flaws.length > 0) targets.push({ row, flaws });
  }
  return targets;
}

/** Throws if an upgrade names no locked package or no version, or could only be a downgrade. */
export function checkUpgrade(
  { name, version }: Extract<Goal, { kind: 'upgrade' }>,
  rows: readonly Locked[],
  snapshot: Snapshot,
): void {
  const copies = rows.filter((row) => isNamed(row, name));
  const [copy] = copies;
  if (copy === undefined) {
    const managed = onlyManaged(name, snapshot.files);
    if (managed) throw new CodegenieError('NOT_FOUND', managed, 'edit that version yourself');
    const loose = snapshot.unlocked.find((row) => isNamed(row, name));
    const guess = nearest(name, new Set(rows.map((row) => row.name)));
    const hint = guess
      ? `did you mean "${guess}"?`
      : `"codegenie why ${name}" looks in examples and fixtures too`;
    throw loose
      ? new CodegenieError(
          'NOT_FOUND',
          `${name} is in ${loose.file}, but no lock says which version is installed`,
          'write a lock with your package manager, and commit it',
        )
      : new CodegenieError('NOT_FOUND', `no lock or manifest that was read has ${name}`, hint);
  }
  if (copies.every((row) => Number.isNaN(orderOf(row, version))))
    throw new CodegenieError(
      'BAD_USAGE',
      `"${version}" is not a version`,
      `give an exact one, such as ${name}@${copy.version}`,
    );
  if (copies.every((row) => orderOf(row, version) > 0))
    throw new CodegenieError(
      'BAD_USAGE',
      `${name} is at ${copy.version}, so ${version} would be a downgrade`,
      'name a later version',
    );
}
