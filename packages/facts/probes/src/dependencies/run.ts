import { findPackages } from '@codegenie/lockfiles';
import type { Findings, ProbeContext, RepoSnapshot, Schema } from '@codegenie/probe-contract';
import { compiled } from '../compiled-schema';
import { schema as factsSchema, type Facts } from './facts';

export { summarySchema } from './facts';
export { summarize } from './summary';

export const schema: Schema<Facts> = compiled(factsSchema);

export function run(_repo: RepoSnapshot, { files }: ProbeContext): Promise<Findings<Facts>> {
  return findPackages(files);
}
