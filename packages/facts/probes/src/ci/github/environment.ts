// A version that a step takes from `env`, where the workflow says what that holds.
import { at, textsOf, type Node } from '@codegenie/parsers';
import type { Pin } from '../job';
import { inputsOf, stepsIn } from './steps';

const VARIABLE = /\$\{\{\s*env\.([\w-]+)\s*\}\}/;

/** A script can give a variable another value for the steps after it. */
function isSetByScript(name: string, job: Node): boolean {
  return stepsIn(at(job, 'steps'))
    .flatMap((step) => textsOf(at(step, 'run')))
    .some((script) => script.includes('GITHUB_ENV') && script.includes(name));
}

/** The pin is cited where the variable is given. */
export function withEnvironment(pin: Pin, step: Node, job: Node, workflow: Node): Pin[] {
  const [whole, name] = VARIABLE.exec(pin.text) ?? [];
  if (whole === undefined || name === undefined || isSetByScript(name, job)) return [pin];
  const given = [step, job, workflow].map((holder) => at(holder, 'env', name)).find(Boolean);
  const values = inputsOf(name, given).filter(({ text }) => !text.includes('inputs.'));
  if (values.length === 0) return [pin];
  return values.map(({ text, line }) => ({
    ...pin,
    text: pin.text.replace(whole, () => text),
    line,
  }));
}
