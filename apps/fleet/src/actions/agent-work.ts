import { sandboxMode } from '@codegenie/agents';
import { inert, type Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { openPrograms } from '@codegenie/exec-allowlist';
import { timed } from '@codegenie/fleet';
import * as work from '@codegenie/upkeep/agent-work';
import { allowlistWith } from '../allowlist';
import { wholeNumber, type RunFlags } from '../commands/base';
import { runRecorded } from './recorded';

export { work };

export interface AgentFlags {
  readonly agent?: string;
  readonly model?: string;
  readonly timeout?: string;
  readonly sandbox?: string;
  readonly concurrency?: string;
}

export function agentPoolOptions(
  { env }: Host,
  { agent, model, timeout, sandbox, concurrency }: AgentFlags,
): work.CrewOptions {
  const mode = sandboxMode.optional().safeParse(sandbox);
  if (!mode.success)
    throw new CodegenieError(
      'BAD_USAGE',
      `there is no sandbox "${sandbox ?? ''}"`,
      `use ${sandboxMode.options.join(', ')}`,
    );
  return {
    env,
    agent,
    model,
    sandbox: mode.data,
    timeout: wholeNumber('--timeout', timeout, 1),
    concurrency: wholeNumber('--concurrency', concurrency, 1),
    programsWith: (program, installHint) => openPrograms(allowlistWith(program, installHint), env),
  };
}

export function runSummarize(
  host: Host,
  flags: RunFlags,
  options: work.SummarizeOptions,
): Promise<number> {
  return runRecorded(host, flags, {
    async perform(run) {
      const { digest, ...outcome } = await timed(run, 'summary', () =>
        work.summarize(run, options),
      );
      return { ...outcome, text: digest.replace(/[^\n\t]+/g, inert) };
    },
  });
}
