import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';
import { noCacheOption, pluginsOption, RepositoryCommand, type Invocation } from './base';

function names(values: readonly string[]): string[] {
  return values.flatMap((value) => value.split(',')).map((name) => name.trim());
}

export class GatherCommand extends RepositoryCommand {
  static override paths = [['gather']];

  static override usage = Command.Usage({
    description: 'Find the facts of a repository and write them to .codegenie/context/',
    details:
      'Scans the folder (by default, the current one) and writes repo-context.yaml, with complete facts under raw/. Unchanged facts come from the cache.',
    examples: [
      ['Gather the current folder', '$0 gather'],
      ['Leave a repository untouched', '$0 gather ../api --out /tmp/api-facts'],
      [
        'Read one fact in a script',
        '$0 gather --json | jq .probes.language_detection.language_stack.primary',
      ],
      ['Fail a CI job on any doubt', '$0 gather --strict'],
    ],
  });

  noCache = noCacheOption();
  only = Option.Array('--probe', [], {
    description: '<name> Run only this probe and what it requires (repeat it, or use commas)',
  });
  skip = Option.Array('--skip', [], {
    description: '<name> Leave this probe out (repeat it, or use commas)',
  });
  task = Option.String('--task', {
    description: '<type> Also run the probes that are meant for this task',
  });
  ref = Option.String('--ref', {
    description: "<ref> Read this commit from git's objects instead of the work tree; needs --out",
  });
  watch = Option.Boolean('--watch', false, {
    description: 'Keep the artifact current as files change, until Ctrl-C',
  });
  strict = Option.Boolean('--strict', false, {
    description: 'Exit 7 if a probe failed or its confidence is below high',
  });
  refreshTools = Option.Boolean('--refresh-tools', false, {
    description: 'Ask git for its version again',
  });
  noGitignore = Option.Boolean('--no-gitignore', false, {
    description: 'Never offer to add .codegenie/ to .gitignore',
  });
  autoGitignore = Option.Boolean('--auto-gitignore', false, {
    description: 'Add .codegenie/ to .gitignore without asking',
  });
  plugins = pluginsOption();

  protected async run(invocation: Invocation): Promise<number> {
    if (this.noGitignore && this.autoGitignore) {
      throw new CodegenieError(
        'BAD_USAGE',
        '--no-gitignore and --auto-gitignore contradict each other',
        'give only one of them',
      );
    }
    if (this.task === '')
      throw new CodegenieError('BAD_USAGE', '--task is empty', 'name a task, or leave it out');
    if (this.watch && (this.noCache || this.strict || this.ref !== undefined))
      throw new CodegenieError(
        'BAD_USAGE',
        '--watch does not go with --no-cache, --strict or --ref',
        'give only one of them',
      );
    const { runGather } = await import('../actions/gather');
    const unasked = this.quiet ? 'leave' : 'offer';
    const offered = this.autoGitignore ? 'add' : unasked;
    return runGather(invocation, {
      path: this.repository ?? '.',
      options: {
        ...this.places(invocation, this.plugins),
        cache: !this.noCache,
        only: names(this.only),
        skip: names(this.skip),
        task: this.task,
        ref: this.ref,
        refreshTools: this.refreshTools,
      },
      json: this.json,
      strict: this.strict,
      watch: this.watch,
      gitignore: this.noGitignore || this.out !== undefined ? 'leave' : offered,
    });
  }
}
