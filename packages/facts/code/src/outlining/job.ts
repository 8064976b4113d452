// One file to outline, in this process or in a child.
import type { Result } from '@codegenie/errors';
import { decodeText } from '@codegenie/parsers/text';
import type { ReadProblem } from '@codegenie/probe-contract';
import type { Outline, Outlining } from '../language';
import { LANGUAGES } from '../languages';

/** The code map wants a file's outline, and the `symbols` probe all of its names. */
export type Task = 'outline' | 'symbols';

export interface Job {
  readonly task: Task;
  readonly language: string;
  readonly extension: string;
  readonly bytes: Uint8Array;
}

export type JobResult<Found = unknown> = Result<Found, ReadProblem>;

/** What a child ends itself with when a parse takes too much memory or time. */
export const OVER_BUDGET = 'SIGUSR2';

const loaded = new Map<string, Outlining<Outline> | undefined>();

export async function runJob({ task, language, extension, bytes }: Job): Promise<JobResult> {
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
