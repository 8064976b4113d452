import { mapCode } from '@codegenie/code';
import {
  Assembled,
  forgetfulSteps,
  type ProbeContext,
  type RepoSnapshot,
  type Schema,
} from '@codegenie/probe-contract';
import { compiled } from '../compiled-schema';
import { identify } from '../language-detection/identify';
import { compileGenerated, readAttributes } from '../language-detection/path-traits';
import { schema as factsSchema, type Facts } from './facts';

export { summarySchema } from './facts';

export const schema: Schema<Facts> = compiled(factsSchema);

export async function run(_repo: RepoSnapshot, ctx: ProbeContext): Promise<Assembled> {
  const { files, signal, steps = forgetfulSteps(files) } = ctx;
  const { attributesOf, rules, warnings } = await readAttributes(files);
  const looksGenerated = compileGenerated();
  const isGenerated = (path: string): boolean | undefined =>
    looksGenerated(path, attributesOf(path));
  const map = await mapCode(steps, { identify, isGenerated, rules, signal });
  return new Assembled({ ...map, warnings: [...warnings, ...map.warnings] });
}
