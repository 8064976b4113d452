import { isClone, originOf, remoteOf } from '@codegenie/remotes';
import { maskCredentials } from '@codegenie/sanitizer';
import type { FleetGit } from '../git';
import type { Repository } from '../repos/repository';
import { pass, skip, type Check } from './check';

export interface LocalSubject {
  readonly repository: Repository;
  readonly git: FleetGit;
  /** The remote's own word on it, where that is known. */
  readonly defaultBranch?: string;
}

export const localExists: Check<LocalSubject> = {
  name: 'local.exists',
  judge({ repository: { clone } }) {
    if (clone === undefined) return skip('there is no clone of it under the code root');
    return isClone(clone) ? pass(clone) : skip(`${clone} is not a clone`);
  },
};

export const localRemoteMatches: Check<LocalSubject> = {
  name: 'local.remote_matches',
  judge({ repository: { clone, slug } }) {
    if (clone === undefined || slug === undefined) return pass('there is nothing to compare');
    const url = originOf(clone)?.url;
    if (url === undefined) return pass('the clone has no remote');
    const remote = remoteOf(url);
    return !remote || remote.path.toLowerCase() === slug.toLowerCase()
      ? pass(maskCredentials(url))
      : skip(`${clone} is a clone of ${remote.path}`);
  },
};

export const localDefaultBranchInSync: Check<LocalSubject> = {
  name: 'local.default_branch_in_sync',
  async judge({ repository: { clone }, git, defaultBranch }) {
    const remote = clone && originOf(clone)?.name;
    if (!clone || !remote || defaultBranch === undefined)
      return pass('there is nothing to compare');
    const head = await git.attempt(clone, ['symbolic-ref', '-q', `refs/remotes/${remote}/HEAD`]);
    const local = head.ok ? head.value.slice(`refs/remotes/${remote}/`.length) : 'not set';
    return local === defaultBranch
      ? pass(local)
      : skip(
          `${remote}/HEAD is ${local}, not ${defaultBranch}; run "git remote set-head ${remote} --auto"`,
        );
  },
};
