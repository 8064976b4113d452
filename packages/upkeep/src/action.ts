import type { Sent } from '@codegenie/github';
import { appendToJournal, type JournalEntry } from './journal';
import type { Session } from './session';

const MOST_SENDS = 3;

export type Standing =
  { readonly kind: 'due' | 'done' } | { readonly kind: 'off'; readonly reason: string };

export const DUE: Standing = { kind: 'due' };
export const DONE: Standing = { kind: 'done' };

/** Due, unless there is a reason against it. */
export function dueUnless(reason: string | undefined): Standing {
  return reason === undefined ? DUE : { kind: 'off', reason };
}

/** One change, pinned to the commit that was judged. */
export interface Action extends Pick<
  JournalEntry,
  'verb' | 'repository' | 'target' | 'commit' | 'pull_id'
> {
  /** Whether it is harmless to send it again when the first may yet take effect. */
  readonly isRepeatable: boolean;
  /** Reads the state afresh, and judges it again. */
  inspect(): Promise<Standing>;
  send(): Promise<Sent>;
}

export type Effect =
  | { readonly result: 'planned' | 'done' | 'already' }
  /** `refused`: things changed, and it is no longer due. `failed`: it is due, and did not work. */
  | { readonly result: 'refused' | 'failed'; readonly problem: string };

async function attempt({ github }: Session, action: Action, announce: () => void): Promise<Effect> {
  let last: Exclude<Sent, { kind: 'done' }> | undefined;
  for (let sends = 0; ; sends += 1) {
    await github.readyToChange();
    const standing = await action.inspect();
    if (standing.kind === 'done') return { result: last ? 'done' : 'already' };
    if (standing.kind === 'off') return { result: 'refused', problem: standing.reason };
    const isFinal =
      last?.kind === 'refused' ||
      (last?.kind === 'lost' && !action.isRepeatable) ||
      sends === MOST_SENDS;
    if (last && isFinal) return { result: 'failed', problem: last.reason };
    announce();
    const sent = await action.send();
    if (sent.kind === 'done') return { result: 'done' };
    last = sent;
  }
}

/** The only way that anything is changed: look, log, send, and if in doubt look again. */
export async function carryOut(session: Session, action: Action): Promise<Effect> {
  if (!session.apply) return { result: 'planned' };
  const [{ run }, { verb, repository, target, commit, pull_id }] = [session, action];
  const log = (phase: JournalEntry['phase'], reason?: string): void =>
    appendToJournal(run.fleet.places.state, {
      time: new Date(session.now()).toISOString(),
      run: run.id,
      phase,
      verb,
      repository,
      target,
      commit,
      pull_id,
      reason,
    });
  const effect = await attempt(session, action, () => log('intent'));
  if (effect.result === 'done') log('done');
  if ('problem' in effect) {
    log(effect.result, effect.problem);
    const name = target.startsWith(repository) ? target : `${repository} ${target}`;
    if (effect.result === 'failed') run.error(name, `could not ${verb}: ${effect.problem}`);
    else run.skip(name, `did not ${verb}: ${effect.problem}`);
  } else run.reporter.info(`${verb} ${target}: ${effect.result}`);
  return effect;
}
