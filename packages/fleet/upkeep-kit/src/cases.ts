import { err, ok } from '@codegenie/errors';
import { applyChecks, type Check, type CheckRecord } from '@codegenie/fleet';
import { only, type Known, type Pull, type PullEvent } from '@codegenie/github';
import { reloadManaged, type ManagedRepository } from './managed-repository';
import type { People } from './people';
import type { Session } from './session';

/** All that one pull request is judged on. */
export interface Case {
  readonly repo: ManagedRepository;
  readonly pull: Pull;
  /** Undefined if they were not asked for. */
  readonly events: readonly PullEvent[] | undefined;
  readonly people: People;
  readonly now: number;
}

export interface CaseOptions {
  /** In place of the filter's authors, which are by default the user alone. */
  readonly authors?: readonly string[];
  needsEvents?(one: Case): boolean;
}

export function nameOf({
  repo,
  pull,
}: {
  repo: ManagedRepository;
  pull: { number: number };
}): string {
  return `${repo.slug}#${pull.number}`;
}

async function withEvents(
  { run, github }: Session,
  cases: readonly Case[],
  wanted: readonly Case[],
): Promise<Case[]> {
  const timelines = new Map(
    (await github.timelines(wanted.map(({ pull }) => pull.id))).map((one, index) => [
      wanted[index],
      one,
    ]),
  );
  return cases.flatMap((one) => {
    const events = timelines.get(one);
    if (events?.ok !== false) return [{ ...one, events: events?.value }];
    run.skip(nameOf(one), events.problem);
    return [];
  });
}

/** The open pull requests that the filter selects. One whose facts are incomplete is skipped. */
export async function loadCases(
  session: Session,
  repos: readonly ManagedRepository[],
  options: CaseOptions = {},
): Promise<Case[]> {
  const { run, github, people } = session;
  const { author = ['@me'], base, mergeable_state: states } = run.fleet.filter;
  const chosen = repos.flatMap((repo) =>
    repo.openPulls
      .filter(
        (pull) =>
          people.isAmong(pull.author, options.authors ?? author) &&
          (base?.includes(pull.baseRefName) ?? true),
      )
      .map((pull) => ({ repo, pull })),
  );
  const pulls = await github.pulls(chosen.map(({ pull }) => pull.id));
  const now = session.now();
  const cases = chosen.flatMap((listed, index): Case[] => {
    const pull = pulls[index] ?? err('there was no answer');
    if (!pull.ok) run.skip(nameOf(listed), pull.problem);
    const isWanted =
      pull.ok &&
      pull.value.state === 'OPEN' &&
      (states?.includes(pull.value.mergeStateStatus) ?? true);
    return isWanted
      ? [{ repo: listed.repo, pull: pull.value, events: undefined, people, now }]
      : [];
  });
  return withEvents(
    session,
    cases,
    cases.filter((one) => options.needsEvents?.(one)),
  );
}

/** The same pull request, as it is now. */
export async function reloadCase(session: Session, before: Case): Promise<Known<Case>> {
  const repo = await reloadManaged(session, before.repo);
  if (!repo.ok) return repo;
  const pull = only(await session.github.pulls([before.pull.id]));
  if (!pull.ok) return pull;
  const events = before.events
    ? only(await session.github.timelines([before.pull.id]))
    : ok(undefined);
  return events.ok
    ? ok({
        ...before,
        repo: repo.value,
        pull: pull.value,
        events: events.value,
        now: session.now(),
      })
    : events;
}

/** Applies and logs checks, and gives the one that stops this pull request, if any. */
export async function judge(
  { run }: Session,
  checks: readonly Check<Case>[],
  one: Case,
): Promise<CheckRecord | undefined> {
  return run.accept(await applyChecks(checks, one, nameOf(one), run.settingsFor(one.repo.listed)));
}

/** Why what was judged of `before` no longer holds for `now`, whatever the checks say. */
export function changeSince(before: Case, { pull }: Case): string | undefined {
  if (pull.state !== 'OPEN') return `it is ${pull.state.toLowerCase()} now`;
  if (pull.baseRefName !== before.pull.baseRefName) return 'its base was changed';
  return pull.headRefOid === before.pull.headRefOid
    ? undefined
    : 'it was pushed to after it was judged';
}
