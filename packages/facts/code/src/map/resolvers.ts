// The second step, once for each language: what its imports are resolved against.
import type { Diagnostic, JsonValue, ProbeFiles, Steps } from '@codegenie/probe-contract';
import type { Language, Resolver } from '../language';
import type { OutlinedBatch, SourceFiles } from './sources';

export interface Prepared {
  /** Changes whenever the same outline could resolve in another way. */
  readonly digest: string;
  readonly warnings: readonly Diagnostic[];
  resolver(): Promise<Resolver>;
}

function sharedByLanguage(
  { languages }: SourceFiles,
  batches: readonly OutlinedBatch[],
): Map<Language, Map<string, JsonValue>> {
  const all = new Map<Language, Map<string, JsonValue>>();
  for (const { start, paths, step } of batches) {
    step.value.sketches.forEach((sketch, at) => {
      const language = languages[start + at];
      if (sketch?.shared === undefined || !language) return;
      const shared = all.get(language) ?? new Map<string, JsonValue>();
      all.set(language, shared.set(paths[at] ?? '', sketch.shared));
    });
  }
  return all;
}

async function prepare(
  steps: Steps,
  language: Language,
  shared: ReadonlyMap<string, JsonValue>,
): Promise<Prepared> {
  const build = async (files: ProbeFiles, warnings: Diagnostic[]): Promise<Resolver> =>
    (await language.loadResolving()).prepare({ files, shared, warnings });
  let resolver: Resolver | undefined;
  const step = await steps.run(
    { name: `prepare ${language.id}`, given: [...shared] },
    async ({ files }) => {
      const warnings: Diagnostic[] = [];
      resolver = await build(files, warnings);
      return { warnings, basis: resolver.basis ?? null };
    },
  );
  return {
    digest: step.value.basis === null ? step.key + step.digest : step.digest,
    warnings: step.value.warnings,
    resolver: async () => (resolver ??= await build(step.files, [])),
  };
}

export async function prepareAll(
  steps: Steps,
  sources: SourceFiles,
  batches: readonly OutlinedBatch[],
): Promise<Map<Language, Prepared>> {
  const prepared = new Map<Language, Prepared>();
  for (const [language, shared] of sharedByLanguage(sources, batches))
    prepared.set(language, await prepare(steps, language, shared));
  return prepared;
}
