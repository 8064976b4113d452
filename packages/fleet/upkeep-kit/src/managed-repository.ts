import { err, ok } from '@codegenie/errors';
import {
  asExtra,
  localDefaultBranchInSync,
  localExists,
  localRemoteMatches,
  pass,
  rulesFor,
  skip,
  type Check,
  type LocalSubject,
  type Repository,
  type Rules,
  type Verdict,
} from '@codegenie/fleet';
import { only, type HostedRepository, type Known } from '@codegenie/github';
import type { Session } from './session';

/** A listed repository as GitHub has it now, with the rules that hold for it. */
export interface ManagedRepository extends HostedRepository {
  readonly listed: Repository;
  readonly slug: string;
  readonly rules: Rules;
}

interface Subject extends LocalSubject {
  readonly hosted: Known<HostedRepository>;
}

const HOSTED_CHECKS: readonly Check<Subject>[] = [
  {
    name: 'github.reachable',
    judge({ hosted }): Verdict {
      if (!hosted.ok) return skip(hosted.problem);
      const { defaultBranch } = hosted.value;
      return pass(
        defaultBranch === undefined ? 'it is empty' : `its default branch is ${defaultBranch}`,
      );
    },
  },
  {
    name: 'github.not_archived',
    judge: ({ hosted }) =>
      hosted.ok && hosted.value.isArchived ? skip('it is archived') : pass('it is not archived'),
  },
];

const LOCAL_CHECKS = [localExists, localRemoteMatches, localDefaultBranchInSync];

/** The selected repositories that pass their checks. Local checks that are not `needed` are extra. */
export async function loadManaged(
  { run, github, git }: Session,
  needed: readonly Check<LocalSubject>[] = [],
  repositories: readonly Repository[] = run.fleet.repositories,
): Promise<ManagedRepository[]> {
  const slugs = repositories.flatMap(({ slug }) => slug ?? []);
  const found = new Map(
    (await github.repositories(slugs)).map((hosted, index) => [slugs[index], hosted]),
  );
  const checks = [
    ...HOSTED_CHECKS,
    ...LOCAL_CHECKS.map((check) => (needed.includes(check) ? check : asExtra(check))),
  ];
  const repos = new Map<string, ManagedRepository>();
  for (const repository of repositories) {
    const hosted =
      found.get(repository.slug) ?? err(`it is not on ${run.fleet.surroundings.githubHost}`);
    const defaultBranch = hosted.ok ? hosted.value.defaultBranch : undefined;
    if (await run.check<Subject>(checks, { repository, git, hosted, defaultBranch }, repository))
      continue;
    if (!hosted.ok) run.skip(repository.name, hosted.problem);
    // After a rename, the old name and the new may both be listed.
    else if (!repos.has(hosted.value.id))
      repos.set(hosted.value.id, {
        ...hosted.value,
        listed: repository,
        slug: repository.slug ?? '',
        rules: rulesFor(run.fleet.policy, repository),
      });
  }
  return [...repos.values()];
}

export async function reloadManaged(
  { github }: Session,
  repo: ManagedRepository,
): Promise<Known<ManagedRepository>> {
  const hosted = only(await github.repositories([repo.slug]));
  return hosted.ok ? ok({ ...repo, ...hosted.value }) : hosted;
}
