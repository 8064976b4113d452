// For a probe that reads much of a repository: it cuts its work into steps, and after an edit only
// those that the edit reaches run again.
import type { ProbeFiles } from './files';
import type { JsonObject, JsonValue } from './json';
import { parsingOneByOne, type ParseAll } from './parse-all';

export interface Step {
  /** Unique within a probe, and the same from one run to the next. */
  readonly name: string;
  /** The files that it is for. It may read others too. */
  readonly paths?: readonly string[];
  /** All that it takes from outside, apart from files and the config. */
  readonly given?: JsonValue;
}

export interface StepResult<Value> {
  readonly value: Value;
  /** Changes with `given`, and with the content of `paths`. */
  readonly key: string;
  /** Changes only with the value, or with what its readers found. A later step can be `given` this. */
  readonly digest: string;
  /** These two give a later step, which was given `digest`, the same parses again. */
  readonly files: ProbeFiles;
  readonly parseAll: ParseAll;
}

/** Some rows of each list in a probe's facts. It is JSON, so a step's value can hold it. */
export type Part = Readonly<Record<string, readonly string[]>>;

export interface Steps {
  readonly files: ProbeFiles;
  readonly parseAll: ParseAll;
  /** Gives what `compute` gave last time, unless `given` or anything that it read has changed. */
  run<Value extends JsonValue>(
    step: Step,
    compute: (steps: Steps) => Promise<Value>,
  ): Promise<StepResult<Value>>;
  /** Validates, sanitizes and serializes rows, once. By themselves they must fit the probe's schema. */
  seal(lists: Readonly<Record<string, readonly JsonValue[]>>): Part;
  /** The facts that hold the rows of these parts, in order. Return them in `Assembled`. */
  join(parts: readonly Part[]): JsonObject;
}

/** Steps that remember nothing, for a context that has none. */
export function forgetfulSteps(files: ProbeFiles): Steps {
  const sealed: (readonly JsonValue[])[] = [];
  const reading = { files, parseAll: parsingOneByOne(files) };
  const steps: Steps = {
    ...reading,
    run: async (_step, compute) => ({
      ...reading,
      value: await compute(steps),
      key: '',
      digest: '',
    }),
    seal: (lists) =>
      Object.fromEntries(
        Object.entries(lists).map(([list, rows]) => [list, [String(sealed.push(rows) - 1)]]),
      ),
    join: (parts) =>
      Object.fromEntries(
        Object.keys(parts[0] ?? {}).map((list) => [
          list,
          parts.flatMap((part) => part[list] ?? []).flatMap((id) => sealed[Number(id)] ?? []),
        ]),
      ),
  };
  return steps;
}
