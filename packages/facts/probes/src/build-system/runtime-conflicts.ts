import { folderOf } from '@codegenie/lockfiles';
import { groupedBy, mainOf, sortedBy } from '@codegenie/probe-kit';
import { overlaps, rangeKey, runtimeScheme } from '@codegenie/versions';
import type { Facts, ProjectRow, RuntimeRow } from './facts';

type Conflict = Facts['runtime_conflicts'][number];
type Pin = RuntimeRow & { readonly range: string; readonly key: string | undefined };

/** Their minor versions are update levels, and an SDK's are not the runtime's. */
const BY_MAJOR_ALONE = ['java', 'dotnet'];

function rangeOf({ name, version, or_newer: orNewer }: RuntimeRow): string {
  const written = BY_MAJOR_ALONE.includes(name)
    ? (/(?:^|\D)(?:1\.(?=[5-8]))?(\d{1,2})(?!\d)/.exec(version)?.[1] ?? 'unknown')
    : version;
  return orNewer && /^v?\d/.test(written) ? `>=${written}` : written;
}

/** One source may name several versions, as a CI matrix does. Any of them will do. */
function agree(a: readonly Pin[], b: readonly Pin[]): boolean {
  return a.some((one) =>
    // `lts/*`, `stable` and the like are no ranges, and conflict with nothing.
    b.some((other) => overlaps(runtimeScheme(one.name), one.range, other.range) !== false),
  );
}

function distinctBy<Row>(rows: Iterable<Row>, keyOf: (row: Row) => string): Row[] {
  return Array.from(groupedBy(rows, keyOf).values(), ([first]) => first).slice(0, 50);
}

/** Working out a range is slow, so it is done only for the pins that will be compared. */
function distinctPins(rows: readonly RuntimeRow[]): Pin[] {
  const written = distinctBy(rows, (row) => JSON.stringify([row.version, row.or_newer]));
  const pins = written.map((row) => {
    const range = rangeOf(row);
    return { ...row, range, key: rangeKey(runtimeScheme(row.name), range) };
  });
  return distinctBy(pins, ({ key }) => key ?? '');
}

function conflictAmong(
  pins: readonly RuntimeRow[],
  ciFiles: ReadonlySet<string>,
): Conflict['pins'] | undefined {
  const bySource = [...groupedBy(pins, ({ file }) => (ciFiles.has(file) ? '' : file)).values()].map(
    distinctPins,
  );
  const sources = distinctBy(bySource, (source) => source.map(({ key }) => key).join());
  const clashing = sources.filter((source) => sources.some((other) => !agree(source, other)));
  return clashing.length === 0
    ? undefined
    : sortedBy(clashing, (source) => [source.length])
        .flat()
        .map(({ version, file, line }) => ({ version, file, line }));
}

/**
 * The runtimes whose pins cannot all be met. Pins are compared within one project or workspace,
 * since two services may well run on different versions. CI counts as the root's.
 */
export function runtimeConflicts(
  runtimes: readonly RuntimeRow[],
  projects: readonly ProjectRow[],
  ciFiles: ReadonlySet<string>,
): Conflict[] {
  const homes = new Map(projects.map(({ path, workspace }) => [path, workspace ?? path]));
  function homeOf(file: string): string {
    let folder = ciFiles.has(file) ? '.' : folderOf(file);
    while (folder !== '.' && !homes.has(folder)) folder = folderOf(folder);
    return homes.get(folder) ?? '.';
  }
  const pins = mainOf(runtimes).map((pin) => ({
    ...pin,
    project: homeOf(pin.file),
  }));
  const conflicts = [
    ...groupedBy(pins, ({ name, project }) => `${name} ${project}`).values(),
  ].flatMap((group) => {
    const clashing = conflictAmong(group, ciFiles);
    return clashing ? [{ name: group[0].name, project: group[0].project, pins: clashing }] : [];
  });
  return sortedBy(conflicts, ({ name, project }) => [name, project]);
}
