import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import type { Matched } from './judge';

/** By folder and not by file, so that a change of package manager brings nothing in. */
function keyOf({ subject, hit, isCertain }: Matched): string {
  const { ecosystem, name, role, file } = subject;
  return JSON.stringify([hit.id, ecosystem, name, posix.dirname(file), isCertain, role === 'main']);
}

/** A move from one affected version to another brings in nothing. A further affected copy does. */
export function broughtIn(before: readonly Matched[], after: readonly Matched[]): Matched[] {
  const had = groupedBy(before, keyOf);
  const versionsOf = (some: readonly Matched[] = []): Set<string | null> =>
    new Set(some.map(({ subject }) => subject.version));
  return [...groupedBy(after, keyOf)].flatMap(([key, now]) => {
    const old = versionsOf(had.get(key));
    if (versionsOf(now).size <= old.size) return [];
    return now.filter(({ subject }) => !old.has(subject.version));
  });
}

/** Those of which no affected copy is left, nor a possible one. */
export function takenAway(before: readonly Matched[], after: readonly Matched[]): Matched[] {
  const left = new Set(after.map((one) => keyOf({ ...one, isCertain: true })));
  return before.filter((one) => one.isCertain && !left.has(keyOf(one)));
}
