import { CodegenieError, nearest } from '@codegenie/errors';
import type { Tool } from '@codegenie/accounts';
import { PRESETS } from './presets';
import type { AgentSettings, SandboxMode } from './settings';

const DEFAULT_TIMEOUT_SECONDS = 1800;

/** All that is needed to start one agent. */
export interface AgentProfile {
  readonly name: string;
  /** A word may hold `{prompt}`. */
  readonly command: readonly string[];
  /** Added if there is a model, which takes the place of `{model}`. */
  readonly model_args: readonly string[];
  /** Added only inside the sandbox, or with `bypass_permissions`. */
  readonly bypass_args: readonly string[];
  readonly bypass_permissions: boolean;
  /** Without these it refuses to run headless. With them it obeys the workspace's own config. */
  readonly trust_args?: readonly string[];
  /** The user accepts that outside the sandbox too. */
  readonly trust_workspace?: boolean;
  readonly model: string | undefined;
  readonly prompt_via: 'arg' | 'stdin';
  readonly timeout: number;
  readonly env: readonly string[];
  readonly sandbox: SandboxMode;
  /** The tool whose accounts it is routed among. */
  readonly account_tool: Tool | undefined;
  readonly installHint: string;
}

export interface AgentChoice {
  readonly name: string;
  /** The user's own profiles. One with a preset's name changes that preset. */
  readonly agents: Readonly<Record<string, AgentSettings>>;
  /** For a profile that does not say. */
  readonly defaultSandbox: SandboxMode;
  readonly flags: Pick<AgentSettings, 'model' | 'timeout' | 'sandbox'>;
}

function ownValue<Value>(map: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

export function resolveProfile({ name, agents, defaultSandbox, flags }: AgentChoice): AgentProfile {
  const own = ownValue(agents, name);
  const preset = ownValue(PRESETS, own?.preset ?? name);
  const command = own?.command ?? preset?.command;
  if (command === undefined) {
    const known = [...new Set([...Object.keys(PRESETS), ...Object.keys(agents)])];
    const guess = own ? undefined : nearest(name, known);
    const hint = own ? 'give it a "command" or a "preset"' : `the agents are ${known.join(', ')}`;
    throw new CodegenieError(
      'NOT_FOUND',
      `there is no agent "${name}" to run`,
      guess ? `did you mean "${guess}"?` : hint,
    );
  }
  // A preset's flags are for its own program, and mean nothing to another command.
  const flagsFrom = own?.command && own.preset === undefined ? undefined : preset;
  const hasPlace = command.some((word) => word.includes('{prompt}'));
  const profile: AgentProfile = {
    name,
    command,
    model_args: own?.model_args ?? flagsFrom?.model_args ?? [],
    bypass_args: flagsFrom?.bypass_args ?? [],
    bypass_permissions: own?.bypass_permissions ?? false,
    trust_args: flagsFrom?.trust_args,
    trust_workspace: own?.trust_workspace,
    model: flags.model ?? own?.model,
    prompt_via: own?.prompt_via ?? (hasPlace ? 'arg' : 'stdin'),
    timeout: flags.timeout ?? own?.timeout ?? DEFAULT_TIMEOUT_SECONDS,
    env: [...(preset?.env ?? []), ...(own?.env ?? [])],
    sandbox: flags.sandbox ?? own?.sandbox ?? defaultSandbox,
    account_tool: preset?.account_tool,
    installHint: preset?.installHint ?? `check the command of the agent "${name}"`,
  };
  if (profile.model === undefined || profile.model_args.length > 0) return profile;
  throw new CodegenieError(
    'CONFIG_BAD_VALUE',
    `the agent "${name}" has no way to be given a model`,
    "add model_args: ['--model', '{model}'] to it",
  );
}

/** Linux takes no longer argument. */
const LONGEST_ARGUMENT_BYTES = 128_000;

export function invocationOf(
  profile: AgentProfile,
  prompt: string,
  permissionArgs: readonly string[],
): { argv: string[]; input: string } {
  const { command, model, model_args: modelArgs, prompt_via: via } = profile;
  if (
    via === 'arg' &&
    (Buffer.byteLength(prompt) > LONGEST_ARGUMENT_BYTES || prompt.includes('\0'))
  )
    throw new CodegenieError(
      'BAD_USAGE',
      `the prompt does not fit in an argument of ${profile.name}`,
      'shorten it, or use an agent with "prompt_via: stdin"',
    );
  const needsPlace = via === 'arg' && !command.some((word) => word.includes('{prompt}'));
  const words = [
    ...command,
    ...(model === undefined ? [] : modelArgs),
    ...permissionArgs,
    ...(needsPlace ? ['{prompt}'] : []),
  ];
  // One pass, so that a prompt which holds `{model}` stays as it is.
  const argv = words.map((word) =>
    word.replace(/\{(prompt|model)\}/g, (_, name) => (name === 'model' ? (model ?? '') : prompt)),
  );
  return { argv, input: via === 'stdin' ? prompt : '' };
}
