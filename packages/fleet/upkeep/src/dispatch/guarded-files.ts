// Files that decide how a change is checked, who must approve it, and what runs on a colleague's
// machine. An agent that is told to make the checks pass could do so by changing these.
import type { Rules } from '@codegenie/fleet';

type Kind = Rules['dispatch_may_change'][number];

/** A folder's own name matches too, since a link could be put in its place. */
const GUARDED: readonly (readonly [Kind, RegExp])[] = [
  ['ci', /^\.(?:github|gitea|forgejo)(?:$|\/(?:workflows|actions)(?:\/|$))/i],
  ['ci', /^\.(?:ci|circleci|buildkite|gitlab\/ci|semaphore|teamcity|tekton|woodpecker)(?:\/|$)/i],
  ['ci', /^\.?(?:appveyor|bitbucket-pipelines|buildkite|buildkite\/pipeline)\.ya?ml$/i],
  ['ci', /^\.?(?:buildspec|cirrus|cloudbuild|drone|travis|woodpecker)\.ya?ml$/i],
  ['ci', /(?:(?:^|\/)action|\.gitlab-ci)\.ya?ml$/i],
  ['ci', /(?:^|\/)(?:\.?azure-pipelines?|\.azuredevops|\.pipelines)(?:[._/-].*)?\.ya?ml$/i],
  ['ci', /(?:^|[/.])Jenkinsfile(?:[._-][^/]*)?$/i],
  ['codeowners', /^(?:(?:\.github|\.gitlab|docs)\/)?CODEOWNERS$/i],
  ['hooks', /(?:^|\/)\.(?:husky|git[-_]?hooks|hooks|lefthook)(?:\/|$)/i],
  ['hooks', /(?:^|\/)\.?(?:pre-commit-config|lefthook(?:-local)?|overcommit)\.\w+$/i],
  ['hooks', /(?:^|\/)(?:\.huskyrc|husky\.config|\.?simple-git-hooks)(?:\.\w+)?$/i],
];

const NAMES: Readonly<Record<Kind, string>> = {
  ci: 'CI configuration',
  codeowners: 'CODEOWNERS',
  hooks: 'git hooks',
};

/** What the agent is told to leave alone. */
export function guardedNames({ dispatch_may_change: allowed }: Rules): string[] {
  return Object.entries(NAMES).flatMap(([kind, name]) =>
    allowed.some((one) => one === kind) ? [] : [name],
  );
}

export function guardedChangeIn(files: readonly string[], rules: Rules): string | undefined {
  for (const [kind, pattern] of GUARDED) {
    const file = files.find((one) => pattern.test(one));
    if (file !== undefined && !rules.dispatch_may_change.includes(kind))
      return `it changes ${file}, and dispatch_may_change does not list ${kind}`;
  }
  return undefined;
}
