// Asks about many subjects in as few requests as GitHub will answer. A batch that is too heavy for it
// is split, so that one bad subject costs only itself.
import { CodegenieError, err } from '@codegenie/errors';
import type { Channel } from './channel';
import { errorsAbout, requestFor, resultIn, type Known, type Query, type Subject } from './query';
import type { Answer } from './reply';

const TRIES = { limited: 5, lost: 3 };
/** A query that takes GitHub over ten seconds ends in a 502 each time, and each costs extra points. */
const TRIES_BEFORE_SPLITTING = 2;
const TOO_HEAVY = ['RESOURCE_LIMITS_EXCEEDED', 'MAX_NODE_LIMIT_EXCEEDED'];

/** `isTooHeavy` if there is no result only because GitHub gave up on the request. */
interface Outcome<Value> {
  readonly result: Known<Value>;
  readonly isTooHeavy: boolean;
}

function failure(answer: Exclude<Answer, { kind: 'answered' }>): CodegenieError {
  if (answer.kind === 'limited')
    return new CodegenieError(
      'GITHUB_FAILED',
      'GitHub keeps limiting our rate',
      'run it again later',
    );
  return answer.kind === 'rejected' && answer.status === 401
    ? new CodegenieError(
        'GITHUB_SIGNED_OUT',
        'gh is not signed in',
        'run "gh auth login", or set GH_TOKEN where no keyring can be reached, as under cron',
      )
    : new CodegenieError(
        'GITHUB_FAILED',
        answer.reason,
        'check that "gh api user" works, and run it again',
      );
}

async function send(
  channel: Channel,
  query: Query<unknown>,
  subjects: readonly Subject[],
): Promise<Extract<Answer, { kind: 'answered' | 'lost' }>> {
  const mostLosses = subjects.length > 1 ? TRIES_BEFORE_SPLITTING : TRIES.lost;
  for (let tries = 1; ; tries += 1) {
    const answer = await channel.send(...requestFor(query, subjects));
    if (answer.kind === 'answered' || (answer.kind === 'lost' && tries >= mostLosses))
      return answer;
    if (answer.kind === 'rejected' || tries >= TRIES.limited) throw failure(answer);
    if (answer.kind === 'lost') await channel.clock.sleep(1000 * tries);
  }
}

/** Tells a GitHub that is down from one that cannot answer about one subject. */
async function isUp(channel: Channel): Promise<boolean> {
  return (await channel.send('query { __typename }', {})).kind === 'answered';
}

async function askOnce<Value>(
  channel: Channel,
  query: Query<Value>,
  subjects: readonly Subject[],
): Promise<Outcome<Value>[]> {
  const answer = await send(channel, query, subjects);
  if (answer.kind === 'answered')
    return subjects.map((_, index) => ({
      result: resultIn(answer, index, query),
      isTooHeavy: errorsAbout(answer, index).some(({ type = '' }) => TOO_HEAVY.includes(type)),
    }));
  if (subjects.length === 1 && !(await isUp(channel))) throw failure(answer);
  return subjects.map(() => ({ result: err(answer.reason), isTooHeavy: true }));
}

async function askAndSplit<Value>(
  channel: Channel,
  query: Query<Value>,
  subjects: readonly Subject[],
): Promise<Outcome<Value>[]> {
  const outcomes = await askOnce(channel, query, subjects);
  const unanswered = subjects.filter((_, index) => outcomes[index]?.isTooHeavy);
  if (subjects.length === 1 || unanswered.length === 0) return outcomes;
  const half = Math.ceil(subjects.length / 2);
  const again = await askInBatches(channel, query, unanswered, half);
  // If a subject fails even alone, the size of the batch was not to blame.
  if (!again.some(({ isTooHeavy }) => isTooHeavy))
    channel.batchLimits.set(query.field, sizeFor(channel, query, half));
  return outcomes.map((outcome) => (outcome.isTooHeavy ? (again.shift() ?? outcome) : outcome));
}

function sizeFor({ batchLimits }: Channel, { field }: Query<unknown>, most: number): number {
  return Math.min(most, batchLimits.get(field) ?? most);
}

async function askInBatches<Value>(
  channel: Channel,
  query: Query<Value>,
  subjects: readonly Subject[],
  most: number,
): Promise<Outcome<Value>[]> {
  const outcomes: Outcome<Value>[] = [];
  while (outcomes.length < subjects.length) {
    const batch = subjects.slice(outcomes.length, outcomes.length + sizeFor(channel, query, most));
    outcomes.push(...(await askAndSplit(channel, query, batch)));
  }
  return outcomes;
}

/** One result for each subject, in order. It throws only if GitHub cannot be talked to. */
export async function ask<Value>(
  channel: Channel,
  query: Query<Value>,
  subjects: readonly Subject[],
): Promise<Known<Value>[]> {
  return (await askInBatches(channel, query, subjects, query.batch)).map(({ result }) => result);
}
