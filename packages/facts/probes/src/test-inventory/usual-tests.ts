// Reads the usual test files ahead, in batches. What they say seldom changes with an edit, so the
// step that makes the inventory is given that, and does not depend on the files themselves.
import type { Result } from '@codegenie/errors';
import { usualTestsIn } from '@codegenie/lockfiles';
import type {
  Diagnostic,
  FileReader,
  JsonValue,
  ProbeFiles,
  Steps,
} from '@codegenie/probe-contract';
import { batchesOf } from '@codegenie/probe-kit';

type Parsed<Facts = JsonValue> = Result<Facts, Diagnostic>;

export interface UsualTests {
  /** These change only with what the files say. */
  readonly digests: readonly string[];
  /** The same files, but that these tests are not read again. */
  over(files: ProbeFiles): ProbeFiles;
}

interface ReadBatch {
  readonly reader: FileReader<unknown>;
  readonly paths: readonly string[];
  readonly step: { readonly digest: string; readonly value: readonly Parsed[] };
}

function answeringFrom(batches: readonly ReadBatch[], files: ProbeFiles): ProbeFiles {
  const known = new Map(
    batches.flatMap(({ reader, paths, step }) =>
      paths.map((path, at) => [path, { reader, parsed: step.value[at] }] as const),
    ),
  );
  return {
    ...files,
    follow: (path) => (known.has(path) ? Promise.resolve(true) : files.follow(path)),
    parse<Facts>(path: string, reader: FileReader<Facts>): Promise<Parsed<Facts>> {
      const found = known.get(path);
      return found?.reader === reader
        ? Promise.resolve(found.parsed as Parsed<Facts>)
        : files.parse(path, reader);
    },
  };
}

export async function readUsualTests(steps: Steps): Promise<UsualTests> {
  const batches: ReadBatch[] = [];
  for (const { reader, paths: all } of await usualTestsIn(steps.files)) {
    for (const { name, paths } of batchesOf(all, 512)) {
      const step = await steps.run({ name: `${reader.id} ${name}`, paths }, async ({ files }) => {
        const parsed: Parsed[] = [];
        for (const path of paths) parsed.push(await files.parse(path, reader));
        return parsed;
      });
      batches.push({ reader, paths, step });
    }
  }
  return {
    digests: batches.map(({ step }) => step.digest),
    over: (files) => answeringFrom(batches, files),
  };
}
