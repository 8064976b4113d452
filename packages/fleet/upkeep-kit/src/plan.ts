import { listUnder, type Outcome } from '@codegenie/fleet';
import type { Effect } from './action';
import { nameOf, type Case } from './cases';
import type { Session } from './session';

/** One line of a plan: what becomes of one target, and why. */
export interface Step {
  /** `keep` if nothing is to be done. */
  readonly verb: string;
  readonly repository: string;
  readonly target: string;
  readonly commit: string;
  readonly reason: string;
  readonly title?: string;
  readonly result?: Effect['result'];
  readonly problem?: string;
}

/** An outcome with what to print for it. Each row is the cells of one line. */
export interface Printed extends Outcome {
  readonly rows: readonly (readonly string[])[];
  /** Lines to print above them. */
  readonly preface?: string;
}

export function stepFor(one: Case, verb: string, reason: string): Step & { pull_id: string } {
  const { title, headRefOid: commit, id } = one.pull;
  return {
    verb,
    repository: one.repo.slug,
    target: nameOf(one),
    commit,
    reason,
    title,
    pull_id: id,
  };
}

/** Does each step in turn, with a progress bar. */
export async function inTurn<Item>(
  { run }: Session,
  items: readonly Item[],
  work: (item: Item) => Promise<readonly Step[]>,
): Promise<Step[]> {
  const steps: Step[] = [];
  for (const [index, item] of items.entries()) {
    run.reporter.progress(index, items.length, steps.at(-1)?.target ?? '');
    steps.push(...(await work(item)));
  }
  return steps;
}

function labelOf({ verb, result }: Step): string {
  if (result === undefined) return verb;
  return result === 'planned' ? `would ${verb}` : `${verb}: ${result}`;
}

function rowOf(step: Step): string[] {
  const { repository, target, commit, reason, problem, title } = step;
  const name = target.startsWith(repository) ? target : `${repository} ${target}`;
  return [
    labelOf(step),
    name,
    commit.slice(0, 8),
    `${problem ?? reason}${title === undefined ? '' : ` (${title})`}`,
  ];
}

/** What is acted on comes last, nearest to the reader's prompt. */
export function outcomeOf(
  { apply }: Session,
  steps: readonly Step[],
  attention: Outcome['attention'] = 'none',
): Printed {
  const acted = steps.filter(({ result }) => result);
  const left = steps.filter(({ result }) => !result);
  const labels = [...acted, ...left].map(labelOf);
  const counts = [...new Set(labels)].map(
    (label) => `${label} ${labels.filter((one) => one === label).length}`,
  );
  const lines = (some: readonly Step[]): string[] => some.map((step) => rowOf(step).join(' · '));
  const reminder = !apply && acted.length > 0 ? '; nothing changes without --apply' : '';
  return {
    attention,
    headline: `${acted.length === 0 ? ['nothing to do', ...counts].join(', ') : counts.join(', ')}${reminder}`,
    details:
      listUnder(apply ? 'Actions' : 'Plan', lines(acted)) + listUnder('Left alone', lines(left)),
    state: { apply, plan: steps },
    rows: [...left, ...acted].map(rowOf),
  };
}
