import { indexSymbols, SYMBOL_LANGUAGES } from '@codegenie/code/symbols';
import { compileGlobs } from '@codegenie/path-patterns';
import { Assembled, forgetfulSteps } from '@codegenie/probe-contract';
import type { ProbeContext, ProbeFiles, RepoSnapshot, Schema } from '@codegenie/probe-contract';
import { compiled } from '../compiled-schema';
import { languageGaps } from '../gaps/by-name';
import type { Gap } from '../gaps/facts';
import { listingGaps } from '../gaps/not-scanned';
import { identify } from '../language-detection/identify';
import { schema as factsSchema, type Facts } from './facts';

export { summarySchema } from './facts';

export const schema: Schema<Facts> = compiled(factsSchema);

/** It records its own gaps, so that a question about symbols waits for no other probe. */
function gapsOf(files: ProbeFiles): Gap[] {
  const isRead = compileGlobs(SYMBOL_LANGUAGES.flatMap(({ sources }) => sources));
  return [
    ...languageGaps(files, 'the definitions and uses in', isRead),
    // Of all templates, only these can define something.
    ...languageGaps(files, 'the definitions in', (file) => !/\.(?:razor|cshtml)$/.test(file)),
    ...listingGaps(files).filter(({ hides }) => hides.includes('imports')),
  ];
}

export async function run(_repo: RepoSnapshot, ctx: ProbeContext): Promise<Assembled> {
  const { files, signal, steps = forgetfulSteps(files) } = ctx;
  const { parts, counts, warnings } = await indexSymbols(steps, identify, signal);
  const { value: gaps } = await steps.run({ name: 'gaps' }, (inner) => {
    const empty = { languages: [], batches: [], names: [], code: [], descriptions: [], links: [] };
    return Promise.resolve(inner.seal({ ...empty, gaps: gapsOf(inner.files) }));
  });
  return new Assembled({
    facts: steps.join([...parts, gaps]),
    summary: { languages: counts },
    warnings,
  });
}
