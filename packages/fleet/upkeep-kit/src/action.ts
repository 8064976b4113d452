import type { Sent } from '@codegenie/github';
import { appendToJournal, readJournal, type JournalEntry } from './journal';
import type { Session } from './session';

const MOST_SENDS = 3;
const MOST_INSPECTIONS = 3;
const FRESH_MS = 30_000;
/** How long a request may still arrive after its run was killed, since `gh` outlives that. */
const IN_FLIGHT_MS = 5 * 60_000;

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
  'verb' | 'repository' | 'target' | 'commit' | 'pull_id' | 'branch' | 'to'
> {
  /** Whether it is harmless to send it again when the first may yet take effect. */
  readonly isRepeatable: boolean;
  /** A second one would stand beside the first, as a comment does. */
  readonly isPost?: boolean;
  /** Reads the state afresh, and judges it again. */
  inspect(): Promise<Standing>;
  send(): Promise<Sent>;
}

export type Effect =
  | { readonly result: 'planned' | 'done' | 'already' }
  /** `refused`: things changed, and it is no longer due. `failed`: it is due, and did not work. */
  | { readonly result: 'refused' | 'failed'; readonly problem: string };

/** Whether a run logged that it was sending this a moment ago, and never what came of it. */
function mayBeInFlight({ run, now }: Session, { verb, target }: Action): boolean {
  const entries = readJournal(run.fleet.places.state).filter(
    (one) => one.verb === verb && one.target === target,
  );
  const intent = entries.findLast(({ phase }) => phase === 'intent');
  if (!intent || now() - Date.parse(intent.time) >= IN_FLIGHT_MS) return false;
  return entries.findLast((one) => one.run === intent.run) === intent;
}

/** An inspection can itself meet a rate limit, and be an hour old by the time that anything may be sent. */
async function inspectAfresh({ github, now }: Session, action: Action): Promise<Standing> {
  await github.readyToChange();
  for (let count = 1; ; count += 1) {
    const began = now();
    const standing = await action.inspect();
    if (standing.kind !== 'due') return standing;
    await github.readyToChange();
    if (now() - began < FRESH_MS || count === MOST_INSPECTIONS) return standing;
  }
}

async function attempt(session: Session, action: Action, announce: () => void): Promise<Effect> {
  let last: Exclude<Sent, { kind: 'done' }> | undefined;
  for (let sends = 0; ; sends += 1) {
    const standing = await inspectAfresh(session, action);
    if (standing.kind === 'done') return { result: last ? 'done' : 'already' };
    if (standing.kind === 'off') return { result: 'refused', problem: standing.reason };
    if (!last && action.isPost && mayBeInFlight(session, action))
      return { result: 'refused', problem: 'an interrupted run sent it, and it may yet arrive' };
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

/** The only way that anything is changed: inspect, log, send, and if in doubt inspect again. */
export async function carryOut(session: Session, action: Action): Promise<Effect> {
  if (!session.apply) return { result: 'planned' };
  const { run } = session;
  const { verb, repository, target, commit, pull_id, branch, to } = action;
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
      branch,
      to,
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
