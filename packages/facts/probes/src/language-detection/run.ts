import {
  forgetfulSteps,
  type Findings,
  type ProbeContext,
  type RepoSnapshot,
} from '@codegenie/probe-contract';
import { batchesOf } from '@codegenie/probe-kit';
import { findCountedFiles } from './counted-files';
import type { Facts, LanguageRow } from './facts';
import { compileTraits, readAttributes } from './path-traits';
import { rowOf, summed, totalsOf } from './totals';

export { schema, summarySchema } from './facts';
export { summarize } from './totals';

export async function run(_repo: RepoSnapshot, ctx: ProbeContext): Promise<Findings<Facts>> {
  const { steps = forgetfulSteps(ctx.files) } = ctx;
  const { attributesOf, rules, warnings } = await readAttributes(ctx.files);
  const traitsOf = compileTraits(attributesOf, ctx.config);
  const rows: LanguageRow[] = [];
  const scripts: NonNullable<Facts['script_manifests']> = [];
  for (const { name, paths } of batchesOf(ctx.files.list())) {
    const { value } = await steps.run({ name, paths, given: rules }, async ({ files }) => {
      const found = await findCountedFiles(files, paths, traitsOf);
      return {
        rows: summed(found.counted.map(rowOf)),
        scripts: found.counted.flatMap(({ file, manifest }) =>
          manifest ? { file, ...manifest } : [],
        ),
        warnings: found.warnings,
      };
    });
    rows.push(...value.rows);
    scripts.push(...value.scripts);
    warnings.push(...value.warnings);
  }
  return { ...totalsOf(rows), ...(scripts.length > 0 && { script_manifests: scripts }), warnings };
}
