import type { Branch } from '@codegenie/github';
import type { Site } from '../sites';

const SACRED = ['main', 'master', 'gh-pages', 'tick'];

/** Why a branch of this name is never deleted or rewritten, if it is not. */
export function sanctityOf(name: string, { defaultBranch, rules }: Site): string | undefined {
  if (name === defaultBranch) return 'it is the default branch';
  const matches = (pattern: string): boolean =>
    new RegExp(`^${pattern.replace(/[$()+.?[\\\]^{|}]/g, '\\$&').replace(/\*+/g, '.*')}$`).test(
      name,
    );
  return [...SACRED, ...rules.sacred_branches].some(matches) ? 'it is sacred' : undefined;
}

/** Why others rely on this branch staying as it is. `except` is the one pull request that may use it. */
export function relianceOn(
  { name, isProtected, pulls }: Branch,
  site: Site,
  except?: string,
): string | undefined {
  const using = site.openPulls.find(
    (pull) =>
      pull.id !== except &&
      (pull.baseRefName === name || (pull.headRefName === name && !pull.isCrossRepository)),
  );
  // These include pull requests to other repositories, if this one is a fork.
  const open = using ?? pulls?.find(({ id, state }) => id !== except && state === 'OPEN');
  if (isProtected) return sanctityOf(name, site) ?? 'it is protected';
  return (
    sanctityOf(name, site) ??
    (open && `#${open.number} is open and uses it`) ??
    (pulls ? undefined : 'it has more pull requests than were read')
  );
}
