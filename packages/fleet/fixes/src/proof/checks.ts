// The checks on a change, each a pure function of the packages read before and after it.
// Each gives what is wrong, or undefined.
import type { PackageRow } from '@codegenie/lockfiles';
import type { Diagnostic } from '@codegenie/probe-contract';
import type { Move } from '../recipe';
import { keyOf, labelOf, type Locked, type Snapshot } from '../snapshot';
import { orderOf } from '../targets';
import {
  childrenOf,
  describeDifference,
  differenceOf,
  explainedBy,
  indexOf,
  repointedBy,
} from './movement';

export interface Comparison {
  readonly before: Snapshot;
  readonly after: Snapshot;
  readonly moves: readonly Pick<Move, 'name' | 'from' | 'to'>[];
}

export function unrelatedMoves({ before, after, moves }: Comparison): string | undefined {
  const all = differenceOf(before, after);
  const explained = explainedBy(moves, before, after);
  const removed = all.removed.filter((row) => !explained.removed.includes(row));
  const added = all.added.filter((row) => !explained.added.includes(row));
  if (removed.length + added.length > 0)
    return `other packages moved too: ${describeDifference({ removed, added })}`;
  const [edge] = repointedBy(moves, before, after);
  return (
    edge && `${labelOf(edge.parent)} would get ${labelOf(edge.to)} in place of ${edge.from.version}`
  );
}

/** For each project and package, and each name that it asks for, the copies that it gets. */
function resolutionsIn(snapshot: Snapshot): Map<string, Locked[]> {
  const index = indexOf(snapshot);
  const found = new Map<string, Locked[]>();
  function add(asker: string, row: Locked): void {
    const key = `${row.file}\0${asker}\0${row.name}`;
    found.set(key, [...(found.get(key) ?? []), row]);
  }
  for (const row of snapshot.packages) {
    for (const { project, alias } of row.declared_by) add(`${project}\0${alias ?? ''}`, row);
    for (const child of childrenOf(row, index)) add(row.purl, child);
  }
  return found;
}

export function downgrade({ before, after }: Comparison): string | undefined {
  const old = resolutionsIn(before);
  for (const [key, rows] of resolutionsIn(after)) {
    const were = old.get(key) ?? [];
    const lower = rows.find(
      (row) => were.length > 0 && were.every(({ version }) => orderOf(row, version) < 0),
    );
    if (lower) return `${lower.name} went down from ${were[0]?.version ?? ''} to ${lower.version}`;
  }
  const { removed, added } = differenceOf(before, after);
  // Where a lock has no edges, only the copies themselves can be compared.
  for (const row of added) {
    const were = before.packages.filter(({ name, file }) => name === row.name && file === row.file);
    if (
      were.length > 0 &&
      were.every((one) => removed.includes(one) && orderOf(row, one.version) < 0)
    )
      return `${row.name} went down from ${were[0]?.version ?? ''} to ${row.version}`;
  }
  return undefined;
}

function originOf({ source }: PackageRow): string {
  return source ? [source.url, source.revision].filter(Boolean).join('#') : 'the public registry';
}

/** A tool may add a stronger digest, but may not change one or drop them all. */
function hasOtherBytes({ digests: old = [] }: Locked, { digests: now = [] }: Locked): boolean {
  const kinds = new Set(now.map((digest) => digest.split(':')[0]));
  const comparable = old.filter((digest) => kinds.has(digest.split(':')[0]));
  if (now.length === 0) return old.length > 0;
  return comparable.length > 0 && !comparable.some((digest) => now.includes(digest));
}

export function changedSource({ before, after }: Comparison): string | undefined {
  const old = indexOf(before);
  for (const row of after.packages) {
    const was = old.get(keyOf(row));
    if (was && hasOtherBytes(was, row)) return `the digest of ${labelOf(row)} changed`;
    const neighbours = was ? [was] : before.packages.filter(({ file }) => file === row.file);
    const namesakes = neighbours.filter(({ name }) => name === row.name);
    const known = namesakes.length > 0 ? namesakes : neighbours;
    if (!known.some((one) => originOf(one) === originOf(row)))
      return `${labelOf(row)} would come from ${originOf(row)}${namesakes[0] ? `, and not ${originOf(namesakes[0])}` : ''}`;
  }
  return undefined;
}

export function outOfSync({ before, after }: Comparison): string | undefined {
  for (const { file, in_sync: was } of before.lockfiles) {
    const now = after.lockfiles.find((lock) => lock.file === file);
    if (now === undefined) return `${file} can no longer be read`;
    if (was === true && now.in_sync !== true) return `${file} no longer agrees with its manifests`;
  }
  return undefined;
}

/** A package also stops being a finding when it can no longer be seen. */
export function newGap({ before, after }: Comparison): string | undefined {
  const nameOf = ({ code, file }: Diagnostic): string => `${code}\0${file ?? ''}`;
  const warned = new Set(before.warnings.map(nameOf));
  const warning = after.warnings.find((one) => !warned.has(nameOf(one)));
  if (warning) return `${warning.file ?? 'a file'} is no longer fully read: ${warning.message}`;
  const unlocked = new Set(before.unlocked.map(keyOf));
  const loose = after.unlocked.find((row) => !unlocked.has(keyOf(row)));
  return loose && `the version of ${loose.name} in ${loose.file} is no longer known`;
}
