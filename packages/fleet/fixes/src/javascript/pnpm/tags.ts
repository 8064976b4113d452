// An old pnpm resolves a tag such as `latest` anew whenever it resolves anything. A package that
// drifts so is held by an override in every run, and that override is then taken out of the lock.
import type { Files } from '../../files';
import { differenceOf } from '../../proof/movement';
import type { Asker, Move } from '../../recipe';
import { snapshotOf } from '../../snapshot';
import type { Project } from '../project';

const TAG = /^[a-z][\w-]+$/i;

/** The names of the packages that are not as they were in `lock`. */
export async function driftedIn({ file }: Project, files: Files, lock: string): Promise<string[]> {
  const { removed, added } = differenceOf(
    await snapshotOf(files),
    await snapshotOf(files.withText(file, lock)),
  );
  return removed.map(({ name }) => name).filter((name) => added.some((row) => row.name === name));
}

/** Moves that go nowhere, for those of these packages that a parent asks for by a tag. */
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
      if (requirements.some((one) => one.name === name && TAG.test(one.range)))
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
