// Whenever pnpm resolves anything, it may move a package that is asked for as `latest` or `*`.
// One that drifts so is held by an override in each run, which is then taken out of the lock.
import type { Files } from '../../files';
import { repointedBy } from '../../proof/movement';
import type { Asker, Move } from '../../recipe';
import { snapshotOf } from '../../snapshot';
import type { Project } from '../tool';
import { allows } from '../specifiers';

/** The names of the packages that `lock` resolves otherwise, for no reason that the moves give. */
export async function driftedIn(
  { file }: Project,
  files: Files,
  lock: string,
  moves: readonly Move[],
): Promise<string[]> {
  const before = await snapshotOf(files);
  const after = await snapshotOf(files.withText(file, lock));
  return [...new Set(repointedBy(moves, before, after).map(({ from }) => from.name))];
}

/** Moves that go nowhere, for each parent that asks for one of these packages by a tag or an open range. */
export async function holdsFor(
  { file, registry }: Project,
  files: Files,
  names: readonly string[],
): Promise<Move[]> {
  if (names.length === 0) return [];
  const rows = (await snapshotOf(files)).packages.filter((row) => row.file === file);
  const holds: Move[] = [];
  for (const { name, version, purl } of rows.filter((row) => names.includes(row.name))) {
    const forced: Asker[] = [];
    for (const parent of rows.filter(({ depends_on }) => depends_on.includes(purl))) {
      const requirements = await registry.requirementsOf(parent.name, parent.version);
      const isOpen = (range: string): boolean => range !== version && allows(range, version);
      if (
        requirements.some(
          (one) => one.name === name && !one.isPeer && !one.alias && isOpen(one.range),
        )
      )
        forced.push({ kind: 'package', name: parent.name, version: parent.version, range: null });
    }
    if (forced.length > 0) holds.push({ name, from: version, to: version, askers: forced, forced });
  }
  return holds;
}

export function withoutOverrides(lock: string, selectors: readonly string[]): string {
  const isHold = (line: string): boolean =>
    selectors.includes(/^ {2}'?(.*?)'?: /.exec(line)?.[1] ?? '');
  return lock.replace(/^overrides:\n((?: .*\n)+)\n/m, (_, entries: string) => {
    const kept = entries.split(/(?<=\n)/).filter((line) => !isHold(line));
    return kept.length === 0 ? '' : `overrides:\n${kept.join('')}\n`;
  });
}
