import { brief, describeImpact, impact, NEEDS } from '@codegenie/answers';
import type { Mirror } from '@codegenie/fleet';
import { collect, type Collected, type CollectOptions } from '@codegenie/gather';
import { join } from 'node:path';
import type { ManagedRepository } from '../managed-repository';
import type { Session } from '../session';
import { askMirror } from './executor';

const MOST_IMPACT_ROWS = 40;

/** Apart from the inventory's, so that a branch's facts never answer for its repository. */
export function scanOptions(
  { store, run }: Session,
  { listed: repository }: ManagedRepository,
  ref: string,
): CollectOptions & { out: string } {
  return { ref, out: join(store, 'changes', repository.key), home: run.fleet.places.home };
}

export function factsAt(
  session: Session,
  repo: ManagedRepository,
  mirror: Mirror,
  commit: string,
): Promise<Collected> {
  return collect(mirror.path, scanOptions(session, repo, commit));
}

export function briefOf(facts: Collected): string {
  return brief(facts).markdown;
}

/** What the commits of `head` since it left `base` reach, as text. */
export async function impactOf(
  session: Session,
  repo: ManagedRepository,
  mirror: Mirror,
  facts: Collected,
  { base, head }: { base: string; head: string },
): Promise<string> {
  const fork = await askMirror(mirror, 'merge-base', base, head);
  const changed = (await askMirror(mirror, 'diff-tree', '-r', '-z', '--name-only', fork, head))
    .split('\0')
    .filter(Boolean);
  const present = new Set(facts.files);
  // Only the old commit still knows what imported a file that is gone.
  const before = changed.every((file) => present.has(file))
    ? undefined
    : await collect(mirror.path, { ...scanOptions(session, repo, fork), only: NEEDS.impact });
  return describeImpact(impact(facts, changed, before))
    .flatMap(({ title, rows }) => [
      title,
      ...rows.slice(0, MOST_IMPACT_ROWS).map((row) => `  ${row.join('  ')}`),
    ])
    .join('\n');
}
