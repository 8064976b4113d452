import { CodegenieError } from '@codegenie/errors';
import { decodeText, encodingProblem } from '@codegenie/parsers/text';
import {
  createEngine,
  type Engine,
  type EngineOptions,
  type RequestFields,
  type Source,
} from '@codegenie/prompts';
import { readFile, realPathOf } from '@codegenie/safe-fs';

/** A prompt, as the engine finds it. */
export interface Wording {
  readonly source: Source;
  readonly id: string;
}

type Inputs = Readonly<Record<string, string>>;

/** An agent is no model profile, but the engine prepares nothing without one. */
const FOR_AN_AGENT = { id: 'agent', backend: 'local', model: 'none' };

export function inlineWording(id: string, content: string, inputs: readonly string[]): Wording {
  const prompt = {
    id,
    version: 1,
    inputs: inputs.map((name) => ({ name })),
    messages: [{ role: 'user', content }],
  };
  return { id, source: { files: { [`${id}.yaml`]: JSON.stringify(prompt) } } };
}

/** Text that the user wrote as it is, braces and all. */
export function asLiteral(text: string): string {
  return text.replaceAll('{{', String.raw`\{{`);
}

/** A `.yaml` file is a prompt file. Any other is plain text, which `after` follows. */
export function wordingIn(
  file: string,
  after: string = '',
  inputs: readonly string[] = [],
): Wording {
  if (/\.ya?ml$/i.test(file)) {
    const { prompts, problems } = createEngine({ prompts: { file } }).listPrompts();
    const wording = { source: { file }, id: prompts[0]?.id ?? '' };
    if (problems[0] !== undefined)
      throw new CodegenieError('PROMPT_LOAD_FAILED', problems[0], 'correct it');
    return wording;
  }
  const read = readFile(realPathOf(file) ?? file, 2 ** 20);
  const unreadable = read.ok ? encodingProblem(read.value) : undefined;
  if (unreadable)
    throw new CodegenieError('PROMPT_LOAD_FAILED', `${file}: ${unreadable.message}`, 'correct it');
  const text = read.ok ? decodeText(read.value).trim() : '';
  if (text !== '') return inlineWording('task', asLiteral(text) + after, inputs);
  throw new CodegenieError(
    'PROMPT_LOAD_FAILED',
    `the prompt ${file} is ${read.ok ? 'empty' : read.problem.replaceAll('_', ' ')}`,
    'give a file that says what to do',
  );
}

/** The prompt gets those of `offered` that it declares. */
export function requestFor(
  { source, id }: Wording,
  offered: Inputs,
  options: Omit<EngineOptions, 'prompts'>,
): { engine: Engine; request: RequestFields } {
  const engine = createEngine({ ...options, prompts: source });
  const declared = engine.inspectPrompt(id).inputs.map(({ name }) => name);
  const inputs = Object.entries(offered).flatMap(([name, text]) =>
    declared.includes(name) ? [[name, { text }] as const] : [],
  );
  return { engine, request: { prompt: id, inputs: Object.fromEntries(inputs) } };
}

/** Its messages as one text, which is all that an agent CLI takes. */
export async function word(wording: Wording, offered: Inputs): Promise<string> {
  const { engine, request } = requestFor(wording, offered, { inMemoryProfiles: [FOR_AN_AGENT] });
  const { messages } = await engine.prepare({ ...request, profile: FOR_AN_AGENT.id });
  return messages.map(({ content }) => content).join('\n\n');
}

/** Every line is marked, so that nothing in it can pass for a line of ours or for a verdict. */
export function quoted(text: string): string {
  return text
    .trimEnd()
    .split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line) => `> ${line.replaceAll('\0', '')}`)
    .join('\n');
}
