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
export interface Site extends HostedRepository {
  readonly repository: Repository;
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
export async function loadSites(
  { run, github, git }: Session,
  needed: readonly Check<LocalSubject>[] = [],
  repositories: readonly Repository[] = run.fleet.repositories,
): Promise<Site[]> {
  const slugs = repositories.flatMap(({ slug }) => slug ?? []);
  const found = new Map(
    (await github.repositories(slugs)).map((hosted, index) => [slugs[index], hosted]),
  );
  const checks = [
    ...HOSTED_CHECKS,
    ...LOCAL_CHECKS.map((check) => (needed.includes(check) ? check : asExtra(check))),
  ];
  const sites = new Map<string, Site>();
  for (const repository of repositories) {
    const hosted =
      found.get(repository.slug) ?? err(`it is not on ${run.fleet.surroundings.githubHost}`);
    const defaultBranch = hosted.ok ? hosted.value.defaultBranch : undefined;
    if (await run.check<Subject>(checks, { repository, git, hosted, defaultBranch }, repository))
      continue;
    if (!hosted.ok) run.skip(repository.name, hosted.problem);
    // After a rename, the old name and the new may both be listed.
    else if (!sites.has(hosted.value.id))
      sites.set(hosted.value.id, {
        ...hosted.value,
        repository,
        slug: repository.slug ?? '',
        rules: rulesFor(run.fleet.policy, repository),
      });
  }
  return [...sites.values()];
}

export async function reloadSite({ github }: Session, site: Site): Promise<Known<Site>> {
  const hosted = only(await github.repositories([site.slug]));
  return hosted.ok ? ok({ ...site, ...hosted.value }) : hosted;
}
