// The files that are mapped, and the first step over each batch of them: their outlines.
import type { Result } from '@codegenie/errors';
import type {
  Diagnostic,
  JsonValue,
  ParseAll,
  ProbeFiles,
  Role,
  StepResult,
  Steps,
} from '@codegenie/probe-contract';
import { batchesOf, sortedBy, type Batch } from '@codegenie/probe-kit';
import type { Export } from '../facts';
import type { Language } from '../language';
import { LANGUAGES } from '../languages';
import { findSources } from '../outlining/find-sources';
import type { Outlined } from '../outlining/job';
import { sourceFile, sourceReader, type Identify } from '../outlining/outline-reader';
import type { Outliner } from '../outlining/outliner';

/** So that a child process has work while this one is busy with another probe. */
const BATCHES_AT_ONCE = 12;

export interface Judges {
  readonly identify: Identify;
  /** Undefined where the file's content decides. */
  isGenerated(path: string): boolean | undefined;
  /** All that `isGenerated` goes by. */
  readonly rules: JsonValue;
}

export interface SourceFiles {
  /** Sorted. Later steps name a file by its position here. */
  readonly paths: readonly string[];
  readonly languages: readonly Language[];
}

/** What the steps after it need of a file, apart from its imports. It has no `shared` if it is minified. */
export type Sketch = {
  language: string;
  role: Role;
  generated: boolean;
  exports: Export[];
  shared?: JsonValue;
};

export type Sketches = { sketches: (Sketch | null)[]; warnings: Diagnostic[] };

export interface OutlinedBatch extends Batch {
  readonly step: StepResult<Sketches>;
  outlines(): Promise<Result<Outlined, Diagnostic>[]>;
}

export async function listSources(steps: Steps, identify: Identify): Promise<SourceFiles> {
  const found = await findSources(steps, identify, LANGUAGES);
  return { paths: [...found.keys()], languages: [...found.values()] };
}

function sketchOf(
  path: string,
  outlined: Outlined,
  files: ProbeFiles,
  judges: Judges,
): Sketch | null {
  if (!outlined) return null;
  const { language, generated, outline } = outlined;
  return {
    language,
    role: files.roleOf(path),
    generated: judges.isGenerated(path) ?? generated,
    exports: sortedBy(outline?.exports ?? [], ({ line, name }) => [line, name]),
    ...(outline && { shared: outline.shared }),
  };
}

export async function outlineAll(
  steps: Steps,
  sources: SourceFiles,
  judges: Judges,
  outliner: Outliner,
): Promise<OutlinedBatch[]> {
  const reader = sourceReader(outliner);

  async function outlineBatch(batch: Batch): Promise<OutlinedBatch> {
    const { name, start, paths } = batch;
    function read(parseAll: ParseAll): ReturnType<OutlinedBatch['outlines']> {
      const languages = sources.languages.slice(start, start + paths.length);
      const files = languages.map((one, at) => sourceFile(one, paths[at] ?? '', judges.identify));
      return parseAll(files, reader);
    }
    let fresh: Awaited<ReturnType<typeof read>> | undefined;
    const step = await steps.run(
      { name: `outline ${name}`, paths, given: judges.rules },
      async ({ files, parseAll }) => {
        fresh = await read(parseAll);
        return {
          sketches: fresh.map((one, at) =>
            one.ok ? sketchOf(paths[at] ?? '', one.value, files, judges) : null,
          ),
          warnings: fresh.flatMap((one) => (one.ok ? [] : one.problem)),
        };
      },
    );
    async function outlines(): ReturnType<typeof read> {
      const once = fresh ?? (await read(step.parseAll));
      fresh = undefined;
      return once;
    }
    return { ...batch, step, outlines };
  }

  const queue = batchesOf(sources.paths).entries();
  const done: OutlinedBatch[] = [];
  async function work(): Promise<void> {
    for (const [at, batch] of queue) done[at] = await outlineBatch(batch);
  }
  await Promise.all(Array.from({ length: BATCHES_AT_ONCE }, work));
  return done;
}
