import type { OpenThread } from '@codegenie/github';
import type { Case } from './cases';

export function hasOurApproval({ pull, events }: Case): boolean {
  return (
    events?.some(
      (event) =>
        event.kind === 'review' &&
        event.isOurs &&
        event.state === 'APPROVED' &&
        event.commit === pull.headRefOid,
    ) ?? false
  );
}

/** Someone else asked for changes and was not dismissed, or that is the user's own last word. */
function isObjectedTo({ events = [] }: Case): boolean {
  const verdicts = events.flatMap((event) =>
    event.kind === 'review' && ['APPROVED', 'CHANGES_REQUESTED'].includes(event.state)
      ? [event]
      : [],
  );
  const ours = verdicts.findLast(({ isOurs }) => isOurs);
  return verdicts.some((one) => one.state === 'CHANGES_REQUESTED' && (!one.isOurs || one === ours));
}

/** A reviewer's last word asks for changes, whether or not the repository requires reviews. */
export function wantsChanges({ pull: { reviewDecision, reviews = [] } }: Case): boolean {
  return [reviewDecision, ...reviews.map(({ state }) => state)].includes('CHANGES_REQUESTED');
}

/** Anyone can approve in a public repository, so only a person who may push to it counts. */
function hasColleagueApproval({ pull, people }: Case): boolean {
  return (pull.reviews ?? []).some(
    ({ author, state, canPush, commit }) =>
      state === 'APPROVED' &&
      commit === pull.headRefOid &&
      canPush &&
      author !== null &&
      author.login !== pull.author?.login &&
      !people.isBot(author),
  );
}

/** Where no review is required GitHub gives no decision, and an approval of this very commit stands in. */
export function isApproved(one: Case): boolean {
  if (wantsChanges(one)) return false;
  if (one.pull.reviewDecision !== null) return one.pull.reviewDecision === 'APPROVED';
  return (
    (hasOurApproval(one) && !isObjectedTo(one)) ||
    (one.repo.rules.count_colleague_approvals && hasColleagueApproval(one))
  );
}

/** When its wait began: at the last push, or at leaving draft after that. Undefined while something blocks it. */
export function readySince({ pull, events = [], repo }: Case): number | undefined {
  const moves = events.filter(
    ({ kind }) => kind === 'force_push' || kind === 'base_changed' || kind === 'reopened',
  );
  const start = Math.max(pull.pushedAt, ...moves.map(({ at }) => at));
  let since = start;
  let isDraft = false;
  let isSentBack = false;
  for (const event of events.filter(({ at }) => at > start)) {
    if (event.kind === 'draft' || event.kind === 'ready') isDraft = event.kind === 'draft';
    if (event.kind === 'ready' && !isSentBack) since = event.at;
    if (event.kind !== 'review' || repo.rules.merge_policy === 'ci-only') continue;
    if (event.state === 'CHANGES_REQUESTED' || event.state === 'APPROVED')
      isSentBack = event.state !== 'APPROVED';
  }
  return isDraft || isSentBack || pull.isDraft ? undefined : since;
}

function blocks(
  { voices, isOutdated }: OpenThread,
  { pull, repo: { rules }, people }: Case,
): boolean {
  if (voices === undefined) return true;
  const isAuthor = voices.map((voice) => voice !== null && voice.login === pull.author?.login);
  const isBot = voices.map((voice) => voice !== null && people.isBot(voice));
  // A thread stops being a bot's once another person joins it.
  const isOfBot = isBot[0] === true && voices.every((_, index) => isBot[index] || isAuthor[index]);
  if (isOfBot && !rules.bot_threads_block) return false;
  const isAnswered = isAuthor.at(-1) === true && isAuthor[0] === false;
  if (rules.unresolved_burden === 'other') return !isAnswered;
  return rules.unresolved_burden === 'me' || !(isAnswered && isOutdated);
}

export function blockingThreads(one: Case): number {
  return one.pull.openThreads.filter((thread) => blocks(thread, one)).length;
}
