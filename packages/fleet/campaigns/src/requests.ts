// A pull request gets each of its labels and reviewers once. A mark in its body lists those that it
// has had, so a label that a person took off stays off, and nobody is asked to review twice.
import { CodegenieError, err, ok } from '@codegenie/errors';
import { only, type DescribedPull, type Known, type Reviewer, type Sent } from '@codegenie/github';
import {
  carryOut,
  DONE,
  DUE,
  dueUnless,
  isOurs,
  type Action,
  type Effect,
  type ManagedRepository,
  type Session,
  type Standing,
} from '@codegenie/upkeep-kit';
import type { Campaign } from './file';
import { shortHash } from './marks';

const MARK = /\s*<!-- codegenie: requested v1 ([\w ]*) -->/;

const UNSUPPORTED = err('this client cannot look it up');

interface Request {
  readonly verb: string;
  inspect(pull: DescribedPull): Standing | Promise<Standing>;
  send(pull: DescribedPull): Promise<Sent>;
}

/** A misspelt name fails now, and not once in each repository. GitHub lets nobody review their own. */
export async function reviewersOf(
  { github, people }: Session,
  { reviewers = [] }: Campaign,
): Promise<Reviewer[]> {
  const others = reviewers.filter((name) => name.toLowerCase() !== people.viewer.toLowerCase());
  const answers = (await github.reviewers?.(others)) ?? others.map(() => UNSUPPORTED);
  return answers.map((found, index) => {
    if (found.ok) return found.value;
    throw new CodegenieError(
      'CONFIG_BAD_VALUE',
      `the reviewer ${others[index] ?? ''} was not found: ${found.problem}`,
      'write a login, or org/team; a team needs a token with read:org',
    );
  });
}

function hadBy({ body }: DescribedPull): string[] {
  return MARK.exec(body)?.[1]?.split(' ') ?? [];
}

function keyOf(wish: string | Reviewer): string {
  return shortHash(
    typeof wish === 'string' ? ['label', wish.toLowerCase()] : ['reviewer', wish.id],
  );
}

/** The label is made first, if the repository lacks it. */
function labelling({ github }: Session, repo: ManagedRepository, name: string): Request[] {
  let ids: string[] = [];
  async function lookUp(): Promise<Standing> {
    const found = only((await github.labelIds?.(repo.slug, [name])) ?? [UNSUPPORTED]);
    if (!found.ok) return dueUnless(found.problem);
    ids = found.value === null ? [] : [found.value];
    return found.value === null ? DUE : DONE;
  }
  const create: Request = {
    verb: 'create label',
    inspect: lookUp,
    send: () => github.change({ kind: 'create_label', repositoryId: repo.id, name }),
  };
  const add: Request = {
    verb: 'label',
    async inspect({ labels = [] }) {
      if (labels.some((label) => label.toLowerCase() === name.toLowerCase())) return DONE;
      if (ids.length === 0) await lookUp();
      return dueUnless(ids.length === 0 ? `the label ${name} could not be read` : undefined);
    },
    send: ({ id: pullId }) => github.change({ kind: 'add_labels', pullId, labelIds: ids }),
  };
  return [create, add];
}

function asking({ github }: Session, reviewers: readonly Reviewer[]): Request {
  const idsOf = (areTeams: boolean): string[] =>
    reviewers.filter(({ isTeam }) => isTeam === areTeams).map(({ id }) => id);
  return {
    verb: 'request reviews',
    inspect: () => (reviewers.length === 0 ? DONE : DUE),
    send: ({ id: pullId }) =>
      github.change({
        kind: 'request_reviews',
        pullId,
        userIds: idsOf(false),
        teamIds: idsOf(true),
      }),
  };
}

function recording({ github }: Session, keys: readonly string[]): Request {
  return {
    verb: 'record requests',
    inspect: (pull) => (keys.every((key) => hadBy(pull).includes(key)) ? DONE : DUE),
    send(pull): Promise<Sent> {
      const all = [...new Set([...hadBy(pull), ...keys])].join(' ');
      const body = `${pull.body.replace(MARK, '')}\n\n<!-- codegenie: requested v1 ${all} -->`;
      return github.change({ kind: 'edit_pull', pullId: pull.id, body });
    },
  };
}

async function readOpenPull(
  { github }: Session,
  slug: string,
  branch: string,
): Promise<Known<DescribedPull>> {
  const pulls = only(await github.pullsFrom([{ slug, branch }]));
  if (!pulls.ok) return pulls;
  const pull = pulls.value.find((one) => one.state === 'OPEN' && isOurs(one));
  return pull ? ok(pull) : err('its pull request is not open');
}

function actionFor(
  session: Session,
  names: Pick<Action, 'repository' | 'target' | 'commit'>,
  request: Request,
  first: DescribedPull,
): Action {
  let pull = first;
  return {
    ...names,
    verb: request.verb,
    isRepeatable: true,
    async inspect(): Promise<Standing> {
      const found = await readOpenPull(session, names.repository, names.target);
      if (!found.ok) return dueUnless(found.problem);
      pull = found.value;
      return request.inspect(pull);
    },
    send: () => request.send(pull),
  };
}

/** Gives the campaign's open pull request the labels and reviewers that it has not had yet. */
export async function makeRequests(
  session: Session,
  {
    repo,
    campaign,
    reviewers,
  }: { repo: ManagedRepository; campaign: Campaign; reviewers: readonly Reviewer[] },
  commit: string,
): Promise<Effect> {
  const { branch, labels = [] } = campaign;
  if (labels.length + reviewers.length === 0) return { result: 'already' };
  const pull = await readOpenPull(session, repo.slug, branch);
  if (!pull.ok) {
    session.run.skip(repo.slug, `did not add labels or reviewers: ${pull.problem}`);
    return { result: 'refused', problem: pull.problem };
  }
  const isNew = (wish: string | Reviewer): boolean => !hadBy(pull.value).includes(keyOf(wish));
  const keys = [...labels, ...reviewers].filter(isNew).map(keyOf);
  if (keys.length === 0) return { result: 'already' };
  const names = { repository: repo.slug, target: branch, commit };
  for (const request of [
    ...labels.filter(isNew).flatMap((name) => labelling(session, repo, name)),
    asking(session, reviewers.filter(isNew)),
    recording(session, keys),
  ]) {
    const effect = await carryOut(session, actionFor(session, names, request, pull.value));
    if ('problem' in effect)
      return { ...effect, problem: `could not ${request.verb}: ${effect.problem}` };
  }
  return { result: 'done' };
}
