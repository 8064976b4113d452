import { CodegenieError, nearest } from '@codegenie/errors';
import { at, parseYaml, toPlain, type Node } from '@codegenie/parsers';
import * as z from 'zod';
import { decodeSettings, describeSyntaxProblem, refuseDamagedValues } from './decode-settings';

type Path = readonly (string | number)[];
type Issue = z.core.$ZodIssue;

export interface CheckedYaml<Value> {
  readonly value: Value;
  /** `file:line` of what is at this path, or of the nearest thing around it. */
  readonly placeOf: (...path: Path) => string;
}

const LONGEST_SHOWN_KEY = 80;
const KINDS: Readonly<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'a map',
  record: 'a map',
  string: 'text',
};

/** An unknown key's message becomes its hint, since only here are the known keys at hand. */
function messageFor(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys': {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      const guess = nearest(issue.keys[0] ?? '', known);
      return guess ? `did you mean "${guess}"?` : `the keys here are ${known.join(', ')}`;
    }
    case 'invalid_type':
      return issue.input === undefined
        ? 'is missing'
        : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be ${issue.values.map(String).join(' or ')}`;
    case 'too_small':
      if (issue.origin !== 'number' && issue.minimum === 1) return 'must not be empty';
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${String(issue.minimum)}`;
    case 'too_big':
      return `must be at most ${String(issue.maximum)}`;
    case 'invalid_key':
      return issue.issues[0]?.message;
    default:
      return undefined;
  }
}

function lineAt(root: Node | undefined, path: Path): number {
  return at(root, ...path)?.line ?? (path.length === 0 ? 1 : lineAt(root, path.slice(0, -1)));
}

function toError(
  issue: Issue,
  placeOf: CheckedYaml<unknown>['placeOf'],
  whole: string,
): CodegenieError {
  const path = issue.path.filter((step) => typeof step !== 'symbol');
  const shown = (steps: Path): string =>
    JSON.stringify(steps.map((step) => String(step).slice(0, LONGEST_SHOWN_KEY)).join('.'));
  if (issue.code === 'unrecognized_keys') {
    const key = [...path, issue.keys[0] ?? ''];
    const message = `${placeOf(...key).replace(/:$/, '')} has no key ${shown(key)}`;
    return new CodegenieError('CONFIG_UNKNOWN_KEY', message, issue.message);
  }
  return new CodegenieError(
    'CONFIG_BAD_VALUE',
    `${placeOf(...path)} ${path.length === 0 ? whole : shown(path)} ${issue.message}`,
    'correct it',
  );
}

/** A misspelt key is also a missing one, and the misspelling is the better thing to report. */
function firstFault(
  error: z.ZodError,
  placeOf: CheckedYaml<unknown>['placeOf'],
  whole: string,
): Error {
  const first = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
  return first ? toError(first, placeOf, whole) : error;
}

/** A key with nothing after it, as when all below it is commented out, is not set. */
function withoutEmpty(value: unknown, issues: readonly Issue[]): boolean {
  return issues.reduce((found, { path }) => {
    const parent = path
      .slice(0, -1)
      .reduce<unknown>((outer, step) => Reflect.get(Object(outer) as object, step), value);
    const map = Object(parent) as object;
    const key = path.at(-1) ?? '';
    const isEmpty = !Array.isArray(map) && Reflect.get(map, key) === null;
    return (isEmpty && Reflect.deleteProperty(map, key)) || found;
  }, false);
}

/**
 * Reads a YAML file that a person wrote, and checks it against `schema`. A fault is an error with
 * the file and line, and a suggestion for an unknown key. An empty file is an empty map.
 */
export function checkYaml<Schema extends z.ZodType>(
  content: Uint8Array | string,
  label: string,
  schema: Schema,
): CheckedYaml<z.output<Schema>> {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const parsed = parseYaml(decodeSettings(bytes, label), { uniqueKeys: true });
  if (!parsed.ok && parsed.problem.code !== 'EMPTY_FILE') {
    throw new CodegenieError(
      'CONFIG_BAD_SYNTAX',
      describeSyntaxProblem(parsed.problem, bytes, label),
      'write each key once, as "name: value"; indent with spaces, and quote odd text',
    );
  }
  const root = parsed.ok ? parsed.value : undefined;
  refuseDamagedValues(root, bytes, label);
  const placeOf = (...path: Path): string => `${label}:${lineAt(root, path)}`;
  const plain = toPlain(root) ?? {};
  let checked = schema.safeParse(plain, { error: messageFor });
  while (!checked.success && withoutEmpty(plain, checked.error.issues))
    checked = schema.safeParse(plain, { error: messageFor });
  if (checked.success) return { value: checked.data, placeOf };
  throw firstFault(checked.error, placeOf, 'the file');
}

/** The same check, with the same words, of a value that came from code and so has no line. */
export function checkValue<Schema extends z.ZodType>(
  value: unknown,
  label: string,
  schema: Schema,
): z.output<Schema> {
  const checked = schema.safeParse(value, { error: messageFor });
  if (checked.success) return checked.data;
  throw firstFault(checked.error, () => `${label}:`, 'it');
}
