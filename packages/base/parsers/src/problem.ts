import { err, ok, type Result } from '@codegenie/errors';
import {
  isTooDense,
  isTooLarge,
  MAX_ALIASED_VALUES,
  MAX_DEPTH,
  MAX_MEGABYTES,
  MAX_SEPARATORS,
  MAX_YAML_TOKENS,
} from './limits';
import { normalizeText } from './lines';

export type ParseProblem = {
  readonly code:
    | 'EMPTY_FILE'
    | 'BAD_SYNTAX'
    | 'DUPLICATE_KEY'
    | 'FILE_TOO_LARGE'
    | 'TOO_DEEP'
    | 'TOO_MANY_ALIASES'
    | 'TOO_MANY_ENTITIES';
  /** Never quotes the file, which may hold secrets. */
  readonly message: string;
  readonly line?: number;
};

const PROBLEMS = {
  empty: { code: 'EMPTY_FILE', message: 'the file is empty, or holds only comments' },
  badJson: { code: 'BAD_SYNTAX', message: 'the file is not valid JSON' },
  badToml: { code: 'BAD_SYNTAX', message: 'the file is not valid TOML' },
  badXml: { code: 'BAD_SYNTAX', message: 'the file is not well-formed XML' },
  badYaml: { code: 'BAD_SYNTAX', message: 'the file is not valid YAML' },
  badAlias: { code: 'BAD_SYNTAX', message: 'an alias names no anchor that ends before it' },
  secondDocument: { code: 'BAD_SYNTAX', message: 'the file holds more than one YAML document' },
  duplicateKey: { code: 'DUPLICATE_KEY', message: 'a key is written twice in one map' },
  tooLarge: {
    code: 'FILE_TOO_LARGE',
    message: `the file is larger than the limit of ${MAX_MEGABYTES} MB`,
  },
  tooDense: {
    code: 'FILE_TOO_LARGE',
    message: `the file is past the limit of ${MAX_SEPARATORS} line ends, brackets and separators`,
  },
  tooManyTokens: {
    code: 'FILE_TOO_LARGE',
    message: `the file is past the limit of ${MAX_YAML_TOKENS} tokens for YAML that is not in plain block layout`,
  },
  tooDeep: {
    code: 'TOO_DEEP',
    message: `the file is nested deeper than the limit of ${MAX_DEPTH} levels`,
  },
  tooManyAliases: {
    code: 'TOO_MANY_ALIASES',
    message: `aliases expand past the limit of ${MAX_ALIASED_VALUES} values`,
  },
  tooManyEntities: {
    code: 'TOO_MANY_ENTITIES',
    message: 'the file uses entities from its own DTD, and the limit on expanding those is 0',
  },
} satisfies Record<string, ParseProblem>;

type Reason = keyof typeof PROBLEMS;

class Refusal extends Error {
  constructor(readonly problem: ParseProblem) {
    super(problem.message);
  }
}

export function problemOf(reason: Reason, line?: number): ParseProblem {
  return line === undefined ? { ...PROBLEMS[reason] } : { ...PROBLEMS[reason], line };
}

/** Leaves a reader that `bounded` is running, from any depth. */
export function refuse(reason: Reason, line?: number): never {
  throw new Refusal(problemOf(reason, line));
}

/** Runs a reader on normalized text of a bearable size, and lets nothing that it throws escape. */
export function bounded<Value>(
  text: string,
  otherwise: Reason,
  read: (text: string) => Value,
): Result<Value, ParseProblem> {
  if (isTooLarge(text)) return err(problemOf('tooLarge'));
  const normalized = normalizeText(text);
  if (isTooDense(normalized)) return err(problemOf('tooDense'));
  try {
    return ok(read(normalized));
  } catch (thrown) {
    return err(thrown instanceof Refusal ? thrown.problem : problemOf(otherwise));
  }
}
