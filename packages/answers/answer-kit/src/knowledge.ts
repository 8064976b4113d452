import { CodegenieError, nearest } from '@codegenie/errors';
import { compareText, type ProbeOutput, type Role } from '@codegenie/probe-contract';
import type { BuiltInFacts, Gap } from '@codegenie/probes/facts';
import { posix } from 'node:path';

/** What `collect()` gives: all that an answer is made from. */
export interface Knowledge {
  readonly outputs: Readonly<Record<string, ProbeOutput | undefined>>;
  /** Every listed path, sorted. */
  readonly files: readonly string[];
  /** Without it, every file counts as main code. */
  readonly roleOf?: (path: string) => Role;
  /** Gaps that come from where the question was asked, and so are in no probe's facts. */
  readonly outside?: readonly Gap[];
}

export type ProbeName = keyof BuiltInFacts;

export type Package = BuiltInFacts['dependencies']['packages'][number];

/** A probe that failed makes the answer fail: one made without it would look complete, and be wrong. */
export function factsOf<Name extends ProbeName>(
  { outputs }: Knowledge,
  name: Name,
): BuiltInFacts[Name] {
  const output = outputs[name];
  if (output && Object.keys(output.rawArtifacts).length > 0)
    return output.rawArtifacts as unknown as BuiltInFacts[Name];
  const reason = output?.errors[0]?.message ?? 'it did not run';
  throw new CodegenieError(
    'FACTS_UNAVAILABLE',
    `the ${name} probe gave no facts: ${reason}`,
    'run "codegenie gather --verbose" to see why',
  );
}

export function notFound(
  what: string,
  typed: string,
  guess: string | undefined,
  otherwise: string,
): CodegenieError {
  return new CodegenieError(
    'NOT_FOUND',
    `there is no ${what} "${typed}"`,
    guess === undefined ? otherwise : `did you mean "${guess}"?`,
  );
}

function nearestFile(files: readonly string[], typed: string): string | undefined {
  const name = nearest(posix.basename(typed), new Set(files.map((file) => posix.basename(file))));
  const namesakes = files.filter((file) => posix.basename(file) === name);
  return nearest(typed, namesakes) ?? namesakes[0];
}

/** A folder's files are neighbours in the sorted list, so a binary search finds the first. */
function filesIn(files: readonly string[], folder: string): readonly string[] {
  if (folder === '.') return files;
  const prefix = `${folder}/`;
  let start = 0;
  for (let high = files.length; start < high;) {
    const middle = (start + high) >>> 1;
    if (compareText(files[middle] ?? '', prefix) < 0) start = middle + 1;
    else high = middle;
  }
  let end = start;
  while (files[end]?.startsWith(prefix)) end += 1;
  return files.slice(start, end);
}

/** The files that these paths name, where a folder stands for all that is in it. */
export function filesNamed({ files }: Knowledge, paths: readonly string[]): string[] {
  const known = new Set(files);
  const found = paths.flatMap((typed) => {
    const path = posix.normalize(typed).replace(/\/$/, '');
    const inside = known.has(path) ? [path] : filesIn(files, path);
    if (inside.length > 0) return inside;
    throw notFound(
      'file',
      typed,
      nearestFile(files, path),
      'give a path relative to the scanned folder; ignored files are not scanned',
    );
  });
  return [...new Set(found)];
}
