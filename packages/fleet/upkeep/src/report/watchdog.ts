import type { Landing } from '@codegenie/github';
import {
  appendToJournal,
  DAY_MS,
  readJournal,
  type JournalEntry,
  type ManagedRepository,
  type Session,
} from '@codegenie/upkeep-kit';

export interface Watched extends Landing {
  readonly name: string;
}

/** An intent is enough, since a kill may have come between a merge and its record. */
function unsettledMerges(journal: readonly JournalEntry[], now: number): JournalEntry[] {
  const merges = new Map<string | undefined, JournalEntry>();
  for (const entry of journal.filter(({ time }) => now - Date.parse(time) < DAY_MS)) {
    if (['merge', 'enqueue'].includes(entry.verb) && entry.phase === 'intent')
      merges.set(entry.pull_id, entry);
    if (entry.verb === 'acknowledge') merges.delete(entry.pull_id);
  }
  return [...merges.values()];
}

/** The checks on what we merged in the last day. Only a pass ends the watch early: no checks may mean none yet. */
export async function watchMerges(
  { run, github, now }: Session,
  repos: readonly ManagedRepository[],
): Promise<Watched[]> {
  const { state } = run.fleet.places;
  const merges = unsettledMerges(readJournal(state), now()).filter(({ repository }) =>
    repos.some(({ slug }) => slug === repository),
  );
  const landings = await github.landings(merges.map((merge) => merge.pull_id ?? ''));
  return merges.flatMap((merge, index) => {
    const landing = landings[index];
    if (landing?.ok === false)
      run.reporter.warn(`the checks after ${merge.target} could not be read: ${landing.problem}`);
    if (!landing?.ok || landing.value.commit === undefined) return [];
    const { commit, checks } = landing.value;
    if (checks === 'passed')
      appendToJournal(state, {
        ...merge,
        time: new Date(now()).toISOString(),
        run: run.id,
        phase: 'done',
        verb: 'acknowledge',
        commit,
      });
    return [{ name: merge.target, ...landing.value }];
  });
}
