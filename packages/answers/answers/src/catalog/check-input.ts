import { CodegenieError } from '@codegenie/errors';
import type { Input, Inputs } from './input';

type Rule = { readonly accepts: (value: unknown) => boolean; readonly hint: string };

const isText = (value: unknown): boolean => typeof value === 'string';

const RULES: Readonly<Record<Extract<Input['type'], string>, Rule>> = {
  text: { accepts: isText, hint: 'give a string' },
  words: { accepts: isText, hint: 'give a string' },
  path: { accepts: isText, hint: 'give a path' },
  paths: {
    accepts: (value) => Array.isArray(value) && value.every(isText),
    hint: 'give a list of paths',
  },
  count: {
    accepts: (value) => Number.isSafeInteger(value) && Number(value) > 0,
    hint: 'give a whole number, such as 2000',
  },
  boolean: { accepts: (value) => typeof value === 'boolean', hint: 'give true or false' },
  date: { accepts: (value) => value instanceof Date, hint: 'give a Date' },
};

function ruleFor({ type }: Input): Rule {
  if (typeof type === 'string') return RULES[type];
  return {
    accepts: (value) => type.some((choice) => choice === value),
    hint: `use ${type.join(' or ')}`,
  };
}

/** Throws `BAD_USAGE` unless the value suits the input. `label` is what the user called it. */
export function checkValue(label: string, input: Input, value: unknown): void {
  if (value === undefined && !input.required) return;
  const { accepts, hint } = ruleFor(input);
  if (accepts(value)) return;
  const problem = value === undefined ? 'is missing' : `cannot be ${JSON.stringify(value)}`;
  throw new CodegenieError('BAD_USAGE', `${label} ${problem}`, hint);
}

/** An unknown name is refused: a misspelt input would otherwise get the answer to another question. */
export function checkInput(
  answer: string,
  inputs: Inputs,
  given: Readonly<Record<string, unknown>>,
): void {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(inputs, name));
  if (unknown !== undefined) {
    throw new CodegenieError(
      'BAD_USAGE',
      `${answer} has no input "${unknown}"`,
      `its inputs are ${Object.keys(inputs).join(', ')}`,
    );
  }
  for (const [name, input] of Object.entries(inputs)) checkValue(name, input, given[name]);
}
