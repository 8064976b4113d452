// What became of a fix in one repository, and how a run prints it.
import type { FixPlan } from '@codegenie/fixes';
import { listUnder } from '@codegenie/fleet';
import type { Printed, Step } from '@codegenie/upkeep-kit';
import { firstFew } from './request';

export interface AgentWork {
  readonly name: string;
  /** What it changed, beyond the fixes that needed no agent. */
  readonly files: readonly string[];
  readonly fixes: FixPlan['fixes'];
}

export interface FixOutcome extends Pick<FixPlan, 'fixes' | 'unfixed' | 'notes' | 'gaps'> {
  /** Present if some of the fixes are an agent's work. */
  readonly agent?: AgentWork;
}

/** For the pull request's line in a plan. */
export function summaryOf({ fixes, unfixed }: FixOutcome): string {
  const moves = fixes.map(
    ({ package: { name, version }, to }) =>
      `${name} ${version} ${to.length > 0 ? `→ ${to.join(', ')}` : 'removed'}`,
  );
  const left = unfixed.length > 0 ? `; ${unfixed.length} left` : '';
  const isUntried = unfixed.some(({ reason }) => reason === 'declined');
  const none = isUntried ? 'nothing was fixed, and not all was tried' : 'nothing can be fixed';
  return (firstFew([...new Set(moves)], 2) || none) + left;
}

/** Whatever is left needs attention, as it does for `codegenie-fix`. */
export function withOutcomes(
  printed: Printed,
  steps: readonly Step[],
  byStep: ReadonlyMap<Step, FixOutcome>,
): Printed {
  const outcomes = steps.flatMap((step) => {
    const outcome = byStep.get(step);
    return outcome ? { repository: step.repository, branch: step.target, ...outcome } : [];
  });
  const left = outcomes.flatMap(({ repository, unfixed }) =>
    unfixed.map(({ package: { name, version }, file, message, hint }) => [
      `${repository}: ${name} ${version} stays in ${file}`,
      ...message.split('\n'),
      `hint: ${hint}`,
    ]),
  );
  const notes = outcomes.flatMap(({ repository, notes }) =>
    notes.map((note) => `${repository}: ${note}`.split('\n')),
  );
  const onOneLine = (entries: readonly string[][]): string[] =>
    entries.map((lines) => lines.join(' · '));
  const told = [...notes, ...left].map((lines) => `${lines.join('\n  ')}\n`);
  return {
    ...printed,
    attention: left.length > 0 ? 'minor' : printed.attention,
    headline: printed.headline + (left.length > 0 ? `; ${left.length} left unfixed` : ''),
    details:
      printed.details +
      listUnder('Left unfixed', onOneLine(left)) +
      listUnder('Notes', onOneLine(notes)),
    state: { ...printed.state, outcomes },
    preface: (printed.preface ?? '') + told.join(''),
  };
}
