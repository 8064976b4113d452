import type { Job } from '@codegenie/inventory';
import { kindOf } from '@codegenie/safe-fs';

function withoutCredentials(url: string): string {
  // Over HTTP a token may stand in the user's place or in the query. Over SSH the user is needed.
  return /^https?:\/\//i.test(url)
    ? url.replace(/^(\w+:\/\/)[^/]*@/, '$1').replace(/\?.*/, '')
    : url.replace(/^([\w+]+:\/\/[^/:@]*):[^/]*@/, '$1@');
}

/** The job as it may be written down. Workers sign in to remotes by their own git settings. */
export function forStore(job: Job): Job {
  const { url } = job.repository;
  if (url === undefined) return job;
  return { ...job, repository: { ...job.repository, url: withoutCredentials(url) } };
}

/** The caller's clone is only asked where to fetch from, so a worker without it can use the URL. */
export function forThisMachine(job: Job): Job {
  const { clone, ...repository } = job.repository;
  const canDoWithout = repository.url !== undefined && !job.worktree;
  return canDoWithout && clone !== undefined && kindOf(clone) === 'missing'
    ? { ...job, repository }
    : job;
}
