// A step that uses an action in this repository stands for that action's own steps.
import { ok } from '@codegenie/errors';
import { at, entriesOf, parseYaml, textOf, textsOf } from '@codegenie/parsers';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { readEach, textReader } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { Written } from '../written';
import { inputsOf, namesInExpressions, NO_STEP, stepsIn, toStep } from './steps';
import type { Input, Step } from './steps';

export type Action = { name: string | null; line: number; defaults: Input[]; steps: Step[] };

/** GitHub's own limit. */
const DEEPEST = 10;
/** Actions that use each other twice double the steps at each level. */
const MOST_STEPS = 2000;
const MOST_VALUES = 256;

const actionFile = textReader<Action>('github-action', (text) => {
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed;
  const runs = at(parsed.value, 'runs');
  const lines = text.split('\n');
  const image = textsOf(at(runs, 'image')).filter((one) => one.startsWith('docker://'));
  return ok({
    name: textOf(at(parsed.value, 'name')) ?? null,
    line: runs?.line ?? 1,
    defaults: entriesOf(at(parsed.value, 'inputs')).flatMap(([name, input]) =>
      inputsOf(name, at(input, 'default')),
    ),
    steps: [
      { ...NO_STEP, uses: image, envNames: namesInExpressions(runs) },
      ...stepsIn(at(runs, 'steps')).map((step) => toStep(step, lines)),
    ],
  });
});

/** A version that is an input is cited where that is given. */
function filled<Text extends Written>(text: Text, file: string, inputs: readonly Input[]): Text[] {
  const [whole, name] = /\$\{\{\s*inputs\.([\w-]+)\s*\}\}/.exec(text.text) ?? [];
  const values = inputs.filter((input) => input.name === name?.toLowerCase());
  if (whole === undefined || values.length === 0) return [{ ...text, file }];
  return values.map((value) => ({
    ...text,
    text: text.text.replace(whole, () => value.text),
    line: value.line,
    file: value.file,
  }));
}

export interface LocalActions {
  /** Each that has been read, by its file. */
  readonly known: ReadonlyMap<string, Action | undefined>;
  read(file: string): Promise<Action | undefined>;
  /** The steps, each followed by those of the local action that it uses. */
  expand(steps: readonly Step[]): Promise<Step[]>;
}

export function localActionsIn(files: ProbeFiles, warnings: Diagnostic[]): LocalActions {
  const known = new Map<string, Action | undefined>();

  async function read(file: string): Promise<Action | undefined> {
    if (!known.has(file))
      known.set(file, (await readEach(files, [file], actionFile, warnings)).get(file));
    return known.get(file);
  }

  /** One that is missing is no fault: a job may check it out first. */
  async function fileOf(uses = ''): Promise<string | undefined> {
    for (const name of uses.startsWith('./') ? ['action.yml', 'action.yaml'] : []) {
      const file = posix.join(uses, name);
      if (!file.startsWith('../') && (await files.follow(file))) return file;
    }
    return undefined;
  }

  async function add(step: Step, callers: readonly string[], all: Step[]): Promise<void> {
    all.push(step);
    const file = await fileOf(step.uses[0]);
    if (file === undefined || callers.includes(file) || callers.length >= DEEPEST) return;
    const action = await read(file);
    const defaults = (action?.defaults ?? [])
      .filter(({ name }) => !step.inputs.some((given) => given.name === name))
      .map((input) => ({ ...input, file }));
    const fill = <Text extends Written>(texts: readonly Text[]): Text[] =>
      texts
        .flatMap((text) => filled(text, file, [...step.inputs, ...defaults]))
        .slice(0, MOST_VALUES);
    for (const inner of action?.steps ?? []) {
      if (all.length >= MOST_STEPS) return;
      await add(
        { ...inner, pins: fill(inner.pins), inputs: fill(inner.inputs) },
        [...callers, file],
        all,
      );
    }
  }

  async function expand(steps: readonly Step[]): Promise<Step[]> {
    const all: Step[] = [];
    for (const step of steps) await add(step, [], all);
    return all;
  }

  return { known, read, expand };
}
