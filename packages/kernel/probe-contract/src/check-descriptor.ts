import { CodegenieError, nearest } from '@codegenie/errors';
import { isJsonObject } from './json';
import type { Probe } from './probe';

type Rule = readonly [isValid: (value: unknown) => boolean, expected: string];

const LONGEST_TIMEOUT_SECONDS = 86_400;
const IMPLEMENTATION_KEYS = ['load', 'schema', 'summarySchema', 'applies', 'run', 'summarize'];

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';
const isPositive = (value: unknown): value is number => typeof value === 'number' && value > 0;
const isFunction = (value: unknown): boolean => typeof value === 'function';
const oneOf = (...choices: unknown[]): Rule => [
  (value): boolean => choices.includes(value),
  `one of ${choices.join(', ')}`,
];
const text: Rule = [isText, 'a string'];
const textList: Rule = [
  (value): boolean => Array.isArray(value) && value.every(isText),
  'a list of strings',
];

const RULES: Readonly<Record<Exclude<keyof Probe, 'load'>, Rule>> = {
  // The name becomes a file name and a YAML key.
  name: [
    (value): boolean => isText(value) && /^[a-z][a-z\d_-]{0,63}$/.test(value),
    'up to 64 lower-case letters, digits, "_" and "-"',
  ],
  version: text,
  schemaVersion: text,
  layer: oneOf('A', 'B', 'C', 'D', 'E', 'F', 'G'),
  tier: oneOf('base', 'task_specific'),
  appliesToTasks: textList,
  appliesToLanguages: textList,
  requires: textList,
  uses: textList,
  declaredInputs: textList,
  timeoutSeconds: [
    (value): boolean => isPositive(value) && value <= LONGEST_TIMEOUT_SECONDS,
    `above 0 and at most ${LONGEST_TIMEOUT_SECONDS}`,
  ],
  cacheStrategy: oneOf('content', 'none'),
  resourceBudget: [
    (value): boolean =>
      isJsonObject(value) &&
      Object.keys(value).length === 2 &&
      isPositive(value.rssMb) &&
      isPositive(value.rawArtifactMb),
    '{ rssMb, rawArtifactMb }, each a positive number',
  ],
};

function isImplemented(definition: object): boolean {
  if ('load' in definition) return isFunction(definition.load);
  return 'run' in definition && isFunction(definition.run) && 'schema' in definition;
}

/** Probes are also written in plain JavaScript, so their types are checked at run time too. */
export function checkDescriptor(probe: Probe, definition: object = probe): void {
  const refuse = (what: string, hint: string): never => {
    throw new CodegenieError('PROBE_INVALID', `probe "${probe.name}" ${what}`, hint);
  };
  for (const [key, [isValid, expected]] of Object.entries(RULES)) {
    if (!isValid(Reflect.get(probe, key))) refuse(`has a bad ${key}`, `${key} must be ${expected}`);
  }
  const known = [...Object.keys(RULES), ...IMPLEMENTATION_KEYS];
  for (const key of Object.keys(definition).filter((name) => !known.includes(name))) {
    const guess = nearest(key, known);
    refuse(
      `has no setting "${key}"`,
      guess ? `did you mean "${guess}"?` : `the settings are ${known.join(', ')}`,
    );
  }
  if (typeof probe.load !== 'function' || !isImplemented(definition)) {
    refuse('has no implementation', 'give it a schema and a run function');
  }
}
