import type { Findings, ProbeContext, RepoSnapshot } from '@codegenie/probe-contract';
import { findCountedFiles } from './counted-files';
import type { Facts } from './facts';
import { totalsOf } from './totals';

export { schema, summarySchema } from './facts';
export { summarize } from './totals';

export async function run(_repo: RepoSnapshot, ctx: ProbeContext): Promise<Findings<Facts>> {
  const { counted, warnings } = await findCountedFiles(ctx);
  return { ...totalsOf(counted.values()), warnings };
}
