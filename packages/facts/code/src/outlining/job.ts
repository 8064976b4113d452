// One file to outline, in this process or in a child.
import { err, ok, type Result } from '@codegenie/errors';
import { decodeText, withEncodingCause } from '@codegenie/parsers/text';
import type { JsonText, ReadProblem } from '@codegenie/probe-contract';
import type { Outline, Outlining } from '../language';
import { LANGUAGES } from '../languages';

/** The code map wants a file's outline, and the `symbols` probe all of its names. */
export type Task = 'outline' | 'symbols';

export interface Job {
  readonly task: Task;
  readonly language: string;
  readonly extension: string;
  readonly bytes: Uint8Array;
  /** The name that its language is counted under. This and `generated` only go into the result. */
  readonly group: string;
  readonly generated: boolean;
}

/** Null if the file is in another language after all. The outline is null if it is minified. */
export type Outlined<Found = Outline> = {
  language: string;
  generated: boolean;
  outline: Found | null;
} | null;

/** It stays text on its way from a child, since that is how it is remembered. */
export type JobResult<Found = unknown> = JsonText<Result<Outlined<Found>, ReadProblem>>;

/** What a child ends itself with when a parse takes too much memory or time. */
export const OVER_BUDGET = 'SIGUSR2';

const loaded = new Map<string, Outlining<Outline> | undefined>();

export function failureOf(problem: ReadProblem, bytes: Uint8Array): JobResult<never> {
  return JSON.stringify(err(withEncodingCause(problem, bytes)));
}

async function read({
  task,
  language,
  extension,
  bytes,
}: Job): Promise<Result<unknown, ReadProblem>> {
  if (task === 'symbols')
    return (await import('../symbols/read-file')).readSymbols(
      language,
      decodeText(bytes),
      extension,
    );
  if (!loaded.has(language))
    loaded.set(language, await LANGUAGES.find(({ id }) => id === language)?.loadOutlining());
  const outlining = loaded.get(language);
  if (!outlining) throw new Error(`there is no language ${language}`);
  return outlining.outline(decodeText(bytes), extension);
}

export async function runJob(job: Job): Promise<JobResult> {
  const found = await read(job);
  if (!found.ok) return failureOf(found.problem, job.bytes);
  return JSON.stringify(
    ok({ language: job.group, generated: job.generated, outline: found.value }),
  );
}
