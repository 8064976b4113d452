import { findPackages } from '@codegenie/lockfiles';
import type { Findings, ProbeContext, RepoSnapshot } from '@codegenie/probe-contract';
import type { Facts } from './facts';

export { schema, summarySchema } from './facts';
export { summarize } from './summary';

export function run(_repo: RepoSnapshot, { files }: ProbeContext): Promise<Findings<Facts>> {
  return findPackages(files);
}
