import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import type * as Upkeep from '@codegenie/upkeep';
import { Command, Option } from 'clipanion';
import type { AgentFlags } from '../actions/agent-work';
import { RecordedCommand, type RunFlags } from './base';
import { PushingCommand } from './upkeep';

const described = (flag: string, description: string): string | undefined =>
  Option.String(flag, { description });
const agentOption = (): string | undefined =>
  described(
    '--agent',
    '<name> claude, codex, gemini, copilot, cursor, or one of "agents" in fleet.yaml',
  );
const modelOption = (): string | undefined =>
  described('--model', "<model> In place of the agent's own");
const timeoutOption = (): string | undefined =>
  described('--timeout', '<seconds> For each agent or command');
const sandboxOption = (): string | undefined =>
  described('--sandbox', '<mode> fs-only, fs+no-net or none');

export class SummarizeCommand extends RecordedCommand implements AgentFlags {
  static override paths = [['summarize']];

  static override usage = Command.Usage({
    description: 'Have an agent or a model turn the latest report into a short digest',
    examples: [['With a local model', '$0 summarize --profile llama-server']],
  });

  agent = agentOption();
  model = modelOption();
  timeout = timeoutOption();
  sandbox = sandboxOption();
  prompt = described('--prompt', '<file> In place of the packaged prompt');
  profile = described('--profile', '<id> A model profile, in place of an agent');
  profiles = described('--profiles', '<dir> Look for it here first');

  protected async run(host: Host): Promise<number> {
    if (this.agent !== undefined && this.profile !== undefined)
      throw new CodegenieError(
        'BAD_USAGE',
        '--agent and --profile are two ways to ask',
        'give one of them',
      );
    const { prompt, profile, profiles } = this;
    const { agentPoolOptions, runSummarize } = await import('../actions/agent-work');
    return runSummarize(host, this.flags(), {
      ...agentPoolOptions(host, this),
      prompt,
      profile,
      profiles,
    });
  }
}

export abstract class AgentWorkCommand extends PushingCommand implements AgentFlags {
  agent = agentOption();
  model = modelOption();
  timeout = timeoutOption();
  sandbox = sandboxOption();
  concurrency = described('--concurrency', '<n> How many run at once; 2 by default');
  preview = Option.Boolean('--preview', false, {
    description: 'Make the changes locally and show their diffs',
  });

  protected override get isWorking(): boolean {
    return this.apply || this.preview;
  }

  protected override flags(): RunFlags {
    if (this.apply && this.preview)
      throw new CodegenieError(
        'BAD_USAGE',
        '--preview pushes nothing, and --apply does',
        'give one of them',
      );
    return super.flags();
  }
}

export class DispatchCommand extends AgentWorkCommand {
  static override paths = [['dispatch']];

  static override usage = Command.Usage({
    description: 'Put an agent on each of your pull requests that has something to mend',
    details:
      'It works in a disposable clone, with no GitHub token. Only what it calls RESOLVED is checked and pushed.',
    examples: [
      ['See what it would push', '$0 dispatch --prompt mend.md --sandbox fs-only --preview'],
      ['Mend what fails', '$0 dispatch --prompt mend.md --sandbox fs-only --apply'],
    ],
  });

  prompt = described('--prompt', '<file> What to do: plain text, or a prompt file');

  protected async perform(
    _upkeep: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    const { prompt, preview } = this;
    if (prompt === undefined)
      throw new CodegenieError('BAD_USAGE', 'dispatch needs a task', 'give --prompt <file>');
    const { agentPoolOptions, work } = await import('../actions/agent-work');
    return work.dispatch(session, {
      ...agentPoolOptions(this.context.host, this),
      prompt,
      preview,
    });
  }
}
