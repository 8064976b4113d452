import { CodegenieError, nearest } from '@codegenie/errors';
import { carryOut, DONE, DUE, dueUnless, type Action, type Standing } from '../action';
import { readJournal, type JournalEntry } from '../journal';
import { outcomeOf, type Printed, type Step } from '../plan';
import type { Session } from '../session';
import { loadSites, type Site } from '../sites';
import { DELETE } from './delete';

/** The last deletion of each branch. An intent counts, since a kill may have come before its result. */
function deletionsIn(journal: readonly JournalEntry[]): JournalEntry[] {
  const intents = journal.filter(({ verb, phase }) => verb === DELETE && phase === 'intent');
  return [
    ...new Map(
      intents.map((entry) => [`${entry.repository.toLowerCase()} ${entry.target}`, entry]),
    ).values(),
  ];
}

function restoration(
  { github }: Session,
  site: Site,
  { target: branch, commit }: JournalEntry,
): Action {
  return {
    verb: 'restore',
    repository: site.slug,
    target: branch,
    commit,
    isRepeatable: true,
    async inspect(): Promise<Standing> {
      const found = await github.branch(site.slug, branch);
      if (!found.ok) return dueUnless(found.problem);
      if (found.value === null) return DUE;
      return found.value.commit === commit
        ? DONE
        : dueUnless('there is another branch of that name now');
    },
    send: () => github.change({ kind: 'create_branch', repositoryId: site.id, branch, commit }),
  };
}

function stepOf({ repository, target, commit, time }: JournalEntry, verb: string): Step {
  return {
    verb,
    repository,
    target,
    commit,
    reason: `it was deleted at ${time.slice(0, 16).replace('T', ' ')} UTC`,
  };
}

/** Without `branch`, it lists what could be restored. */
export async function recoverBranch(
  session: Session,
  branch: string | undefined,
): Promise<Printed> {
  const { places, repositories } = session.run.fleet;
  const isOf = (entry: JournalEntry, slug: string | undefined): boolean =>
    entry.repository.toLowerCase() === slug?.toLowerCase();
  const all = deletionsIn(readJournal(places.state)).filter((entry) =>
    repositories.some(({ slug }) => isOf(entry, slug)),
  );
  if (branch === undefined)
    return {
      ...outcomeOf(
        session,
        all.map((entry) => stepOf(entry, 'deleted')),
      ),
      headline:
        all.length === 0 ? 'the log has no deleted branch' : `the log has ${all.length} to restore`,
    };
  const [entry, ...others] = all.filter(({ target }) => target === branch);
  if (!entry) {
    const guess = nearest(
      branch,
      all.map(({ target }) => target),
    );
    throw new CodegenieError(
      'NOT_FOUND',
      `the log has no deletion of "${branch}"`,
      guess ? `did you mean "${guess}"?` : 'leave the branch out to list them',
    );
  }
  if (others.length > 0) {
    const names = [entry, ...others].map(({ repository }) => repository).join(', ');
    throw new CodegenieError(
      'BAD_USAGE',
      `"${branch}" was deleted from ${names}`,
      'name one of them too',
    );
  }
  const [site] = await loadSites(
    session,
    [],
    repositories.filter(({ slug }) => isOf(entry, slug)),
  );
  return outcomeOf(
    session,
    site
      ? [
          {
            ...stepOf(entry, 'restore'),
            ...(await carryOut(session, restoration(session, site, entry))),
          },
        ]
      : [],
  );
}
