// One file to outline, in this process or in a child.
import type { Result } from '@codegenie/errors';
import { decodeText } from '@codegenie/parsers/text';
import type { ReadProblem } from '@codegenie/probe-contract';
import type { Outline, Outlining } from '../language';
import { LANGUAGES } from '../languages';

export interface Job {
  readonly language: string;
  readonly extension: string;
  readonly bytes: Uint8Array;
}

export type JobResult = Result<Outline, ReadProblem>;

/** What a child ends itself with when a parse takes too much memory or time. */
export const OVER_BUDGET = 'SIGUSR2';

const loaded = new Map<string, Outlining<Outline> | undefined>();

export async function runJob({ language, extension, bytes }: Job): Promise<JobResult> {
  if (!loaded.has(language))
    loaded.set(language, await LANGUAGES.find(({ id }) => id === language)?.loadOutlining());
  const outlining = loaded.get(language);
  if (!outlining) throw new Error(`there is no language ${language}`);
  return outlining.outline(decodeText(bytes), extension);
}
