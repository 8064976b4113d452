import { importsBySymbols } from '@codegenie/code/symbols';
import { Assembled, forgetfulSteps } from '@codegenie/probe-contract';
import type { ProbeContext, RepoSnapshot, Schema } from '@codegenie/probe-contract';
import * as z from 'zod';
import { schema as codeMap } from '../code-map/facts';
import { compiled } from '../compiled-schema';
import { identify } from '../language-detection/identify';

const factsSchema = codeMap.extend({ mentions: codeMap.shape.imports });

export const schema: Schema<z.infer<typeof factsSchema>> = compiled(factsSchema);

export const summarySchema = z.strictObject({ files: z.number(), imports: z.number() });

export async function run(_repo: RepoSnapshot, ctx: ProbeContext): Promise<Assembled> {
  const { files, signal, steps = forgetfulSteps(files) } = ctx;
  const { parts, counts, warnings } = await importsBySymbols(steps, identify, signal);
  return new Assembled({ facts: steps.join(parts), summary: counts, warnings });
}
