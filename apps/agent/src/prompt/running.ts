import { inert, printJson, type Host, type Output } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import {
  GenerationError,
  PromptError,
  readInputStream,
  type Engine,
  type InputReference,
  type PromptDetails,
  type RequestFields,
} from '@codegenie/prompts';
import { openEngine, type EngineFlags } from './engine';
import { INVALID } from './reading';

interface RequestFlags extends EngineFlags {
  readonly id: string;
  readonly profile?: string;
  readonly vars: readonly string[];
  readonly inputs: readonly string[];
  readonly repo?: string;
}

/** What was typed is not repeated, since it may be a value. */
function pairsOf(flag: string, given: readonly string[]): Map<string, string> {
  const pairs = new Map<string, string>();
  for (const pair of given) {
    const [, name, value = ''] = /^([A-Za-z_][\w-]*)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined)
      throw new CodegenieError('BAD_USAGE', `a ${flag} has no name`, `write ${flag} name=…`);
    if (pairs.has(name))
      throw new CodegenieError('BAD_USAGE', `${flag} ${name} is given twice`, 'give it once');
    pairs.set(name, value);
  }
  return pairs;
}

/** A command that fails earlier in a pipeline prints nothing, and a model would review that as harmless. */
async function readStdin(host: Host, { inputs }: PromptDetails, name: string): Promise<string> {
  const text = await readInputStream(name, host.openStdin());
  if (text.trim() !== '' || !inputs.some((one) => one.name === name && one.required)) return text;
  throw new CodegenieError(
    'ARTIFACT_LOAD_FAILED',
    `nothing came on stdin for the input "${name}"`,
    'check the command that feeds it',
  );
}

async function requestOf(
  host: Host,
  engine: Engine,
  { id, profile, repo, ...flags }: RequestFlags,
): Promise<RequestFields> {
  const vars = pairsOf('--var', flags.vars);
  const files = pairsOf('--input', flags.inputs);
  if ([...files.values()].filter((file) => file === '-').length > 1)
    throw new CodegenieError(
      'BAD_USAGE',
      'two inputs would read stdin',
      'give one of them as a file',
    );
  if (repo !== undefined && files.has('repo'))
    throw new CodegenieError('BAD_USAGE', '--repo and --input repo are the same input', 'give one');
  const inputs = new Map<string, InputReference>(
    repo === undefined ? [] : [['repo', { repository: repo }]],
  );
  for (const [name, file] of files)
    inputs.set(
      name,
      file === '-' ? { text: await readStdin(host, engine.inspectPrompt(id), name) } : { file },
    );
  return {
    prompt: id,
    profile,
    vars: Object.fromEntries(vars),
    inputs: Object.fromEntries(inputs),
  };
}

/** The library knows nothing of flags, and keeps a server's words out of what may be logged. Here, both help. */
function forTerminal(error: unknown): never {
  if (!(error instanceof PromptError)) throw error;
  const [, what, name = ''] = /needs the (input|variable) "(.*)"$/.exec(error.message) ?? [];
  const flag =
    what === 'variable'
      ? `--var ${name}=<value>`
      : name === 'repo'
        ? '--repo <path>'
        : `--input ${name}=<file>`;
  const hint =
    error.code === 'PROFILE_REQUIRED'
      ? 'give --profile <id>'
      : what && error.hint.replace(/^give it/, `give ${flag}`);
  const said = error instanceof GenerationError && error.said ? `: ${error.said}` : '';
  throw new CodegenieError(error.code, error.message + said, hint || error.hint, { cause: error });
}

/** A pipe gets the very bytes, and a terminal nothing that could steer it. */
function printText(stdout: Output, text: string): void {
  const shown = stdout.isTTY ? text.replace(/[^\n\t]+/g, inert) : text;
  stdout.write(shown.endsWith('\n') ? shown : `${shown}\n`);
}

export async function render(host: Host, flags: RequestFlags): Promise<number> {
  // The messages do not depend on the profile, so plain text needs none.
  const standIn =
    flags.json || flags.profile !== undefined
      ? undefined
      : { id: 'none', backend: 'local', model: 'none' };
  const engine = openEngine(host, flags, standIn && [standIn]);
  const request = await requestOf(host, engine, {
    ...flags,
    profile: standIn?.id ?? flags.profile,
  });
  const prepared = await engine.prepare(request).catch(forTerminal);
  if (flags.json) printJson(host.stdout, prepared);
  else
    for (const { role, content } of prepared.messages)
      printText(host.stdout, `--- ${role}\n${content}`);
  return 0;
}

export async function run(host: Host, flags: RequestFlags): Promise<number> {
  const engine = openEngine(host, flags);
  const result = await engine.run(await requestOf(host, engine, flags)).catch(forTerminal);
  if (flags.json) printJson(host.stdout, result);
  else printText(host.stdout, result.artifact.content);
  for (const { path, message } of result.validation.diagnostics)
    host.stderr.write(`invalid output: ${inert(`${path || 'it'} ${message}`)}\n`);
  return result.validation.valid ? 0 : INVALID;
}
