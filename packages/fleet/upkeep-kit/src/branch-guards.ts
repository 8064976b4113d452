import type { Branch } from '@codegenie/github';
import type { ManagedRepository } from './managed-repository';

const SACRED = ['main', 'master', 'gh-pages', 'tick'];

/** Names that teams give to branches which outlive their pull requests. */
const LONG_LIVED = [
  /^(?:dev|devel|develop|development|trunk|next|canary|beta|alpha|stable|lts|release)$/i,
  /^(?:integration|qa|uat|stage|staging|preprod|prod|production|live)$/i,
  /^(?:releases?|stable|support|maint|maintenance|lts|env|environments?)\//i,
  // release-1.2 and REL_16_STABLE, but not release-please--branches--main.
  /^(?:releases?|rel|stable|support|maint|maintenance|lts)[-_]?v?\d/i,
  // v2, 1.x, 3.12, 7-0-stable and v20.x-staging, but not 123 or 123-fix-login.
  /^(?:v\d+|v?\d+(?:[._-](?:\d+|x))+|\d+(?=-stable))(?:[._-](?:stable|lts|maintenance|release|staging|dev))?$/i,
];

/** In a pattern, `*` stands for any text. */
function isAmong(name: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => {
    const source = pattern.replace(/[$()+.?[\\\]^{|}]/g, '\\$&').replace(/\*+/g, '.*');
    return new RegExp(`^${source}$`).test(name);
  });
}

/** Why a branch of this name is never deleted or rewritten, if it is not. */
export function sanctityOf(
  name: string,
  { defaultBranch, rules }: ManagedRepository,
): string | undefined {
  if (name === defaultBranch) return 'it is the default branch';
  if (isAmong(name, [...SACRED, ...rules.sacred_branches])) return 'it is sacred';
  const isLongLived =
    LONG_LIVED.some((pattern) => pattern.test(name)) && !isAmong(name, rules.short_lived_branches);
  return isLongLived ? 'it is sacred, by its long-lived name' : undefined;
}

/** Why others rely on this branch staying as it is. `except` is the one pull request that may use it. */
export function relianceOn(
  { name, isProtected, pulls }: Branch,
  repo: ManagedRepository,
  except?: string,
): string | undefined {
  const using = repo.openPulls.find(
    (pull) =>
      pull.id !== except &&
      (pull.baseRefName === name || (pull.headRefName === name && !pull.isCrossRepository)),
  );
  // These include pull requests to other repositories, if this one is a fork.
  const open = using ?? pulls?.find(({ id, state }) => id !== except && state === 'OPEN');
  if (isProtected) return sanctityOf(name, repo) ?? 'it is protected';
  return (
    sanctityOf(name, repo) ??
    (open && `#${open.number} is open and uses it`) ??
    (pulls ? undefined : 'it has more pull requests than were read')
  );
}
