import { CodegenieError, nearest } from '@codegenie/errors';
import {
  loadManaged,
  outcomeOf,
  type Printed,
  type Session,
  type Step,
} from '@codegenie/upkeep-kit';
import { formerHeads, RESTORE, type FormerHead } from './history';
import { restore } from './restore';

export interface RecoverOptions {
  /** The start of the commit to restore. By default it is the branch's last deleted or replaced head. */
  readonly commit?: string;
  /** Restore it as a new branch of this name. */
  readonly as?: string;
}

const LIST_HINT = 'leave the branch out to list them';

function stepOf({ how, repository, branch, commit, time }: FormerHead, verb: string): Step {
  const reason = `it was ${how} at ${time.slice(0, 16).replace('T', ' ')} UTC`;
  return { verb, repository, target: branch, commit, reason };
}

function headsOf(all: readonly FormerHead[], branch: string): FormerHead[] {
  const heads = all.filter((head) => head.branch === branch);
  if (heads.length === 0) {
    const guess = nearest(
      branch,
      all.map((head) => head.branch),
    );
    throw new CodegenieError(
      'NOT_FOUND',
      `the log has no deletion or replacement of "${branch}"`,
      guess ? `did you mean "${guess}"?` : LIST_HINT,
    );
  }
  return heads;
}

function choose(all: readonly FormerHead[], branch: string, commit?: string): FormerHead {
  const heads = headsOf(all, branch).filter((head) =>
    commit === undefined ? true : head.commit.startsWith(commit.toLowerCase()),
  );
  // Running the same command twice must not undo the first run.
  const chosen = heads.findLast(({ isUndone }) => !isUndone) ?? heads.at(-1);
  if (!chosen)
    throw new CodegenieError('NOT_FOUND', `the log has no such head of "${branch}"`, LIST_HINT);
  const slugs = new Map(heads.map(({ repository }) => [repository.toLowerCase(), repository]));
  if (slugs.size > 1)
    throw new CodegenieError(
      'BAD_USAGE',
      `"${branch}" can be restored in ${[...slugs.values()].join(', ')}`,
      'name one of them too',
    );
  if (commit !== undefined && heads.length > 1)
    throw new CodegenieError(
      'BAD_USAGE',
      `several heads start with "${commit}"`,
      'give more of it',
    );
  return chosen;
}

/** Without `branch`, it lists what could be restored. */
export async function recoverBranch(
  session: Session,
  branch: string | undefined,
  options: RecoverOptions = {},
): Promise<Printed> {
  const all = await formerHeads(session);
  if (branch === undefined) {
    if (options.as !== undefined || options.commit !== undefined)
      throw new CodegenieError('BAD_USAGE', '--as and --commit need a branch', 'name one too');
    return {
      ...outcomeOf(
        session,
        all.map((head) => stepOf(head, head.how)),
      ),
      headline:
        all.length === 0 ? 'the log has no deleted branch' : `the log has ${all.length} to restore`,
    };
  }
  const head = choose(all, branch, options.commit);
  const [repo] = await loadManaged(
    session,
    [],
    session.run.fleet.repositories.filter(
      ({ slug }) => slug?.toLowerCase() === head.repository.toLowerCase(),
    ),
  );
  if (!repo) return outcomeOf(session, []);
  const step = { ...stepOf(head, RESTORE), target: options.as ?? branch };
  return outcomeOf(session, [{ ...step, ...(await restore(session, repo, head, options.as)) }]);
}
