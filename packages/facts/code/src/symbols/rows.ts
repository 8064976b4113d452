// The rows that the steps of the index give, and what becomes of them.
import type { JsonValue, Steps } from '@codegenie/probe-contract';
import type { BatchEntry, LanguageEntry, RowsByFile } from '@codegenie/symbols/building';

export type Rows = { [List in keyof RowsByFile]: RowsByFile[List][] } & {
  languages: LanguageEntry[];
  batches: BatchEntry[];
};

/** Turns a step's rows into what its value holds of them: their shards, or the rows themselves. */
export type Keep<Kept extends JsonValue> = (rows: Rows, steps: Steps) => Kept;

export const NO_ROWS: Rows = {
  languages: [],
  batches: [],
  names: [],
  code: [],
  descriptions: [],
  links: [],
};
