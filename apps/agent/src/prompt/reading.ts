import { inert, printJson, printTable, type Host } from '@codegenie/command-line';
import { PromptError, type Engine, type ProfileDetails } from '@codegenie/prompts';
import { openEngine, type EngineFlags } from './engine';

export const INVALID = 2;

export function list(host: Host, flags: EngineFlags): number {
  const { prompts, problems } = openEngine(host, flags).listPrompts();
  if (flags.json) printJson(host.stdout, { format_version: 1, prompts, problems });
  else
    printTable(
      host.stdout,
      prompts.map(({ id, version, description, file }) => [id, `v${version}`, description ?? file]),
    );
  for (const problem of problems) host.stderr.write(`warning: ${inert(problem)}\n`);
  return problems.length === 0 ? 0 : INVALID;
}

/** A prompt can be looked at before its default profile exists. */
function profileOf(
  engine: Engine,
  named: string | undefined,
  byDefault: string | null,
): ProfileDetails | null {
  if (named !== undefined) return engine.inspectProfile(named);
  try {
    return byDefault === null ? null : engine.inspectProfile(byDefault);
  } catch (error) {
    if (error instanceof PromptError && error.kind === 'not_found') return null;
    throw error;
  }
}

export function inspect(
  host: Host,
  flags: EngineFlags & { readonly id: string; readonly profile?: string },
): number {
  const engine = openEngine(host, flags);
  const prompt = engine.inspectPrompt(flags.id);
  const profile = profileOf(engine, flags.profile, prompt.default_profile);
  const { format, schema, repair_attempts: repairs } = prompt.output;
  const unfound =
    prompt.default_profile === null
      ? 'none; give --profile'
      : `${prompt.default_profile}, which was not found`;
  const rows = [
    [
      'prompt',
      `${prompt.id}@${prompt.version}${prompt.description === null ? '' : `: ${prompt.description}`}`,
    ],
    ['file', prompt.file],
    ...prompt.inputs.map(({ name, required, description }) => [
      'input',
      `${name}${required ? '' : ' (optional)'}${description ? `: ${description}` : ''}`,
    ]),
    ...prompt.variables.map((name) => ['variable', name]),
    ['output', `${format}${schema ? ', with a schema' : ''}; repairs: ${repairs}`],
    [
      'profile',
      profile ? `${profile.id}: ${profile.settings.model ?? ''} at ${profile.endpoint}` : unfound,
    ],
    ['hash', prompt.hash],
  ];
  if (flags.json) printJson(host.stdout, { format_version: 1, ...prompt, profile });
  else printTable(host.stdout, rows);
  return 0;
}
