import { CodegenieError, messageOf } from '@codegenie/errors';
import {
  commitAsUser,
  createWorkspace,
  identityOf,
  localDefaultBranchInSync,
  localExists,
  localRemoteMatches,
  urlOf,
  workspacePath,
  type Mirror,
  type Workspace,
} from '@codegenie/fleet';
import { only } from '@codegenie/github';
import {
  barToRewriting,
  carryOut,
  inMirror,
  inTurn,
  isAsProposed,
  judge,
  loadCases,
  loadManaged,
  nameOf,
  outcomeOf,
  rewriting,
  stepFor,
  type Case,
  type Effect,
  type Printed,
  type Session,
  type Step,
} from '@codegenie/upkeep-kit';
import { UNKNOWN } from '../merge/actions';
import { describeState, pullChecks } from '../pull-checks';
import { writeConflictNote } from './conflict-note';

const CHECKS = pullChecks('pr.head_on_origin', 'pr.needs_rebase');
/** The user's own settings for these would change what the commits are. */
const PLAIN = [
  'rebase.autoSquash',
  'rebase.updateRefs',
  'rebase.rebaseMerges',
  'rerere.enabled',
].flatMap((name) => ['-c', `${name}=false`]);
/** Otherwise git leaves out a commit that the base took and then reverted, and may leave out empty ones. */
const KEEP_COMMITS = ['--merge', '--reapply-cherry-picks', '--keep-empty'];

type Setback = Extract<Effect, { problem: string }>;

const refused = (problem: string): Setback => ({ result: 'refused', problem });

/** Gives the new head, which the mirror then has. */
async function rebaseIn(
  session: Session,
  mirror: Mirror,
  workspace: Workspace,
  one: Case,
  base: string,
): Promise<string | Setback> {
  const { git } = session;
  const { path } = workspace;
  const { listed: repository } = one.repo;
  await commitAsUser(git, repository, path);
  const env = { ...(await identityOf(git, repository, path)), GIT_LFS_SKIP_SMUDGE: '1' };
  const rebased = await git.attempt(
    path,
    [...PLAIN, 'rebase', '--quiet', '--no-fork-point', ...KEEP_COMMITS, base],
    { env },
  );
  if (rebased.ok) {
    await git.run(mirror.path, [
      '--git-dir=.',
      'fetch',
      '--quiet',
      '--no-tags',
      '--',
      path,
      '+HEAD:refs/rebased',
    ]);
    const head = await git.run(path, ['rev-parse', 'HEAD']);
    return head === base ? refused('its base already has all of its changes') : head;
  }
  const files = (await git.run(path, ['diff', '--name-only', '-z', '--diff-filter=U']))
    .split('\0')
    .filter(Boolean);
  if (files.length === 0) return { result: 'failed', problem: rebased.problem };
  workspace.keep();
  writeConflictNote(path, one, files, (await urlOf(git, repository)) ?? '');
  return { result: 'failed', problem: `it conflicts; see ${path}/CONFLICT.md` };
}

async function rebaseOne(
  session: Session,
  mirror: Mirror,
  one: Case,
  step: Step,
): Promise<Effect & { isReported?: true }> {
  const { headRefName, headRefOid: commit, baseRefName, number } = one.pull;
  const base = await mirror.fetch(`refs/heads/${baseRefName}`);
  if ((await mirror.fetch(`refs/heads/${headRefName}`)) !== commit)
    return refused('it was pushed to after it was judged');
  const merges = await mirror.git('rev-list', '--merges', `${base}..${commit}`);
  if (!merges.ok || merges.value !== '')
    return refused('it has merge commits, whose own changes a rebase would drop');
  const path = workspacePath(
    session.run.fleet,
    one.repo.listed,
    `pr${number}-${commit.slice(0, 8)}`,
  );
  const workspace = await createWorkspace(session.git, mirror, path, {
    owner: session.run,
    commit,
    remoteBranches: { [baseRefName]: base },
  });
  if (!workspace)
    return { result: 'failed', problem: `an earlier conflict is still waiting in ${path}` };
  try {
    const to = await rebaseIn(session, mirror, workspace, one, base);
    return typeof to === 'string'
      ? {
          ...(await carryOut(session, rewriting(session, mirror, one, { ...step, to }))),
          isReported: true,
        }
      : to;
  } finally {
    workspace.dispose();
  }
}

/** Once rebased, a campaign's commit would count as someone else's, and the campaign would never update it again. */
async function claimOfCampaign(
  { github }: Session,
  { repo, pull }: Case,
): Promise<string | undefined> {
  const pulls = only(await github.pullsFrom([{ slug: repo.slug, branch: pull.headRefName }]));
  if (!pulls.ok) return pulls.problem;
  return pulls.value.some((one) => one.id === pull.id && isAsProposed(one))
    ? "it is a campaign's; run that again to bring it up to date"
    : undefined;
}

async function perform(session: Session, one: Case): Promise<Step[]> {
  const { run } = session;
  if (one.pull.mergeStateStatus === 'UNKNOWN') {
    run.skip(nameOf(one), UNKNOWN);
    return [];
  }
  const bar =
    (await judge(session, CHECKS, one))?.reason ??
    (await barToRewriting(session, one)) ??
    (await claimOfCampaign(session, one));
  if (bar !== undefined) return [stepFor(one, 'keep', bar)];
  const step = stepFor(one, 'rebase', describeState(one.pull.mergeStateStatus));
  if (!session.apply) return [{ ...step, result: 'planned' }];
  const { isReported, ...effect } = await inMirror(session, one.repo, (mirror) =>
    rebaseOne(session, mirror, one, step),
  ).catch((error: unknown) => {
    if (error instanceof CodegenieError && error.code.startsWith('GITHUB_')) throw error;
    return { result: 'failed' as const, problem: messageOf(error), isReported: false };
  });
  if (!isReported && effect.result === 'failed') run.error(step.target, effect.problem);
  if (!isReported && effect.result === 'refused') run.skip(step.target, effect.problem);
  return [{ ...step, ...effect }];
}

/** Only ever the user's own pull requests. */
export async function rebasePulls(session: Session): Promise<Printed> {
  const repos = await loadManaged(session, [
    localExists,
    localRemoteMatches,
    localDefaultBranchInSync,
  ]);
  const cases = await loadCases(session, repos, { authors: ['@me'] });
  return outcomeOf(session, await inTurn(session, cases, (one) => perform(session, one)));
}
