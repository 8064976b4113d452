import { checkDescriptor } from './check-descriptor';
import type { ProbeFiles } from './files';
import { isPlain } from './find-non-json';
import { compareText, isJsonObject, type JsonObject } from './json';
import type { Confidence, Diagnostic, ProbeOutput } from './output';
import type { LoadedProbe, Probe, ProbeContext, RepoSnapshot, Schema } from './probe';
import { summarizeByDefault } from './summary';

/** A probe's facts, and optionally what went wrong while finding them. */
export type Findings<Facts> = Facts & {
  readonly warnings?: readonly Diagnostic[];
  readonly errors?: readonly Diagnostic[];
  /** By default `low` after an error and `medium` after a warning, unless its file is not main code. */
  readonly confidence?: Confidence;
};

/** Facts from `Steps.join`. They come with their summary, so that nothing has to read their rows. */
export class Assembled {
  readonly facts: JsonObject;
  readonly summary: JsonObject;
  readonly warnings: readonly Diagnostic[];

  constructor({ facts, summary, warnings }: Pick<Assembled, keyof Assembled>) {
    this.facts = facts;
    this.summary = summary;
    this.warnings = warnings;
  }
}

export interface ProbeImplementation<Facts extends object> extends Pick<
  LoadedProbe,
  'applies' | 'summarySchema'
> {
  readonly schema: Schema<Facts>;
  run(repo: RepoSnapshot, ctx: ProbeContext): Findings<Facts> | Promise<Findings<Facts>>;
  /** Makes the slice for `repo-context.yaml`. By default, the facts with each list cut short. */
  summarize?(facts: Facts): object;
}

type AnyImplementation<Facts extends object> = Omit<ProbeImplementation<Facts>, 'run'> & {
  run(
    repo: RepoSnapshot,
    ctx: ProbeContext,
  ): Findings<Facts> | Promise<Findings<Facts> | Assembled>;
};

type Settings = Partial<Omit<Probe, 'load' | 'resourceBudget'>> & {
  readonly name: string;
  readonly resourceBudget?: Partial<Probe['resourceBudget']>;
};

/** The implementation is given in place, or behind `load` so that a cached run never imports it. */
export type ProbeDefinition<Facts extends object> = Settings &
  (ProbeImplementation<Facts> | { load(): Promise<AnyImplementation<Facts>> });

function compareDiagnostics(a: Diagnostic, b: Diagnostic): number {
  return (
    compareText(a.file ?? '', b.file ?? '') ||
    (a.line ?? 0) - (b.line ?? 0) ||
    compareText(a.code, b.code) ||
    compareText(a.message, b.message)
  );
}

function inOrderOnce(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics
    .toSorted(compareDiagnostics)
    .filter(
      (one, index, all) => index === 0 || compareDiagnostics(one, all[index - 1] ?? one) !== 0,
    );
}

function confidenceAfter(
  warnings: readonly Diagnostic[],
  errors: readonly Diagnostic[],
  files: ProbeFiles,
): Confidence {
  if (errors.length > 0) return 'low';
  return warnings.some(({ file }) => file === undefined || files.roleOf(file) === 'main')
    ? 'medium'
    : 'high';
}

function outputOf({ facts, summary, warnings }: Assembled, files: ProbeFiles): ProbeOutput {
  return {
    schemaSlice: summary,
    rawArtifacts: facts,
    confidence: confidenceAfter(warnings, [], files),
    warnings: inOrderOnce(warnings),
    errors: [],
  };
}

function toLoadedProbe<Facts extends object>(
  implementation: AnyImplementation<Facts>,
): LoadedProbe {
  const run = async (repo: RepoSnapshot, ctx: ProbeContext): Promise<ProbeOutput> => {
    const findings = await implementation.run(repo, ctx);
    if (findings instanceof Assembled) return outputOf(findings, ctx.files);
    // Copying a Map or a Date below would turn it into valid, empty facts.
    if (!isJsonObject(findings) || !isPlain(findings))
      throw new TypeError('run() must return an object of facts');
    const { warnings = [], errors = [], confidence, ...rest } = findings as Findings<object>;
    // Whether these really are JSON is checked by `validateOutput`, once, for every kind of probe.
    const facts = rest as Facts & JsonObject;
    return {
      schemaSlice: implementation.summarize
        ? (implementation.summarize(facts) as JsonObject)
        : summarizeByDefault(facts),
      rawArtifacts: facts,
      confidence: confidence ?? confidenceAfter(warnings, errors, ctx.files),
      warnings: inOrderOnce(warnings),
      errors: inOrderOnce(errors),
    };
  };
  const { schema, summarySchema } = implementation;
  return { schema, summarySchema, applies: implementation.applies?.bind(implementation), run };
}

/** Makes a probe, filling in the defaults. Throws `PROBE_INVALID` for a definition that cannot work. */
export function defineProbe<Facts extends object>(definition: ProbeDefinition<Facts>): Probe {
  const probe: Probe = {
    name: definition.name,
    version: definition.version ?? '1.0.0',
    schemaVersion: definition.schemaVersion ?? '1',
    layer: definition.layer ?? 'A',
    tier: definition.tier ?? 'base',
    appliesToTasks: definition.appliesToTasks ?? ['*'],
    appliesToLanguages: definition.appliesToLanguages ?? ['*'],
    requires: definition.requires ?? [],
    uses: definition.uses ?? [],
    declaredInputs: definition.declaredInputs ?? [],
    timeoutSeconds: definition.timeoutSeconds ?? 30,
    cacheStrategy: definition.cacheStrategy ?? 'content',
    resourceBudget: { rssMb: 200, rawArtifactMb: 10, ...definition.resourceBudget },
    load: async () => toLoadedProbe('load' in definition ? await definition.load() : definition),
  };
  checkDescriptor(probe, definition);
  return probe;
}
