import { CodegenieError, messageOf, ok, type Result } from '@codegenie/errors';
import {
  applyChecks,
  asExtra,
  headOf,
  localDefaultBranchInSync,
  localExists,
  localRemoteMatches,
  obstacleIn,
  pass,
  skip,
  urlOf,
  withMirror,
  type Check,
  type CheckRecord,
  type CheckSettings,
  type FleetGit,
  type LocalSubject,
  type RemoteHead,
  type Repository,
} from '@codegenie/fleet';
import { kindOf, type LockOptions } from '@codegenie/safe-fs';
import { maskCredentials } from '@codegenie/sanitizer';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readEntry, writeFailure } from '../store';
import type { Scanner, ScanRequest } from './scan';

/** One repository's share of a gather. It is plain data, so that another machine can do it. */
export interface Job {
  readonly repository: Repository;
  readonly checks: CheckSettings;
  /** Read the files on disk, where there are any. */
  readonly worktree: boolean;
  readonly plugins?: string;
}

/** What the machine that does a job brings to it. */
export interface Workshop extends Pick<ScanRequest, 'store' | 'home' | 'client'> {
  readonly git: FleetGit;
  readonly scan: Scanner;
  readonly lock: LockOptions;
}

export type JobResult = { readonly checks: readonly CheckRecord[] } & (
  | {
      readonly status: 'changed' | 'unchanged';
      readonly commit: string | null;
      readonly digest: string;
      readonly failedProbes: readonly string[];
    }
  | { readonly status: 'skipped' }
  | { readonly status: 'failed'; readonly reason: string }
);

interface Subject extends LocalSubject {
  readonly head: Result<RemoteHead | undefined, string>;
}

const folderExists: Check<Subject> = {
  name: 'local.exists',
  judge: ({ repository: { clone = '' } }) =>
    kindOf(clone) === 'folder' ? pass(clone) : skip(`there is no folder ${clone}`),
};

const remoteReachable: Check<Subject> = {
  name: 'remote.reachable',
  judge({ head }) {
    if (!head.ok) return skip(head.problem);
    return pass(
      head.value ? (head.value.commit ?? 'it has no commit') : 'the files on disk are read',
    );
  },
};

function checksFor({ url }: Repository): Check<Subject>[] {
  // Only a listed path has to be there. A slug or a URL can be fetched without a clone.
  const exists = url === undefined ? folderExists : asExtra(localExists);
  return [exists, localRemoteMatches, remoteReachable, asExtra(localDefaultBranchInSync)];
}

function scanSource(
  job: Job,
  workshop: Workshop,
  url: string | undefined,
  head: RemoteHead | undefined,
): ReturnType<Scanner> {
  const { repository, plugins } = job;
  const { store, home, client, git, lock, scan } = workshop;
  const request = { store, home, client, plugins, key: repository.key, name: repository.name };
  // Its lock also guards the repository's folder in the store.
  return withMirror({ git, store, repository, url: url ?? '', lock }, async (mirror) => {
    if (url === undefined) return scan({ ...request, path: repository.clone ?? '' });
    if (head && head.commit === undefined) {
      const empty = join(store, 'empty');
      mkdirSync(empty, { recursive: true, mode: 0o700 });
      return scan({ ...request, path: empty });
    }
    const commit = await mirror.fetch('HEAD', { tipOnly: true, known: head?.commit });
    return scan({ ...request, path: mirror.path, commit, branch: head?.branch });
  });
}

/** Fetches and scans one repository. Only what would fail every other job too is thrown. */
export async function doJob(job: Job, workshop: Workshop): Promise<JobResult> {
  const { repository } = job;
  const { git, store } = workshop;
  mkdirSync(store, { recursive: true, mode: 0o700 });
  const url =
    job.worktree && repository.clone !== undefined ? undefined : await urlOf(git, repository);
  const head = url === undefined ? ok(undefined) : await headOf(git, store, url);
  const known = head.ok ? head.value : undefined;
  const subject = { repository, git, head, defaultBranch: known?.branch };
  const checks = await applyChecks(checksFor(repository), subject, repository.name, job.checks);
  const obstacle = obstacleIn(checks);
  if (obstacle) {
    writeFailure(store, repository.key, obstacle.reason);
    return { checks, status: 'skipped' };
  }
  try {
    const before = readEntry(store, repository.key);
    const {
      commit,
      digest,
      failed_probes: failedProbes,
    } = await scanSource(job, workshop, url, known);
    const isSame =
      typeof before === 'object' && before.commit === commit && before.digest === digest;
    return { checks, status: isSame ? 'unchanged' : 'changed', commit, digest, failedProbes };
  } catch (error) {
    if (error instanceof CodegenieError && error.code === 'PLUGIN_REJECTED') throw error;
    const reason = maskCredentials(messageOf(error));
    writeFailure(store, repository.key, reason);
    return { checks, status: 'failed', reason };
  }
}
