import type * as Upkeep from '@codegenie/upkeep';
import { Command, Option } from 'clipanion';
import { AgentWorkCommand } from './agents';
import { advisoriesOption, listed, wholeNumber } from './base';
import { limitOption } from './campaigns';

/** It was typed for a shell, so one reads it if it is more than plain words. */
function wordsOf(command: string): string[] {
  if (command === '') return [];
  return /^[\w./:@+-]+(?: +[\w./:@=+-]+)*$/.test(command)
    ? command.split(/ +/)
    : ['sh', '-c', command];
}

function unlessEmpty(values: readonly string[]): string[] | undefined {
  return values.length > 0 ? listed(values) : undefined;
}

export class FixCommand extends AgentWorkCommand {
  static override paths = [['fix']];

  static override usage = Command.Usage({
    description: 'Remove known vulnerabilities, with a proved pull request for each repository',
    details:
      'It is a campaign whose change is that of codegenie-fix. With --agent, an agent gets three tries at a fix that fails. It never merges.',
    examples: [
      ['See who needs it', '$0 fix CVE-2021-23337'],
      ['See the diffs', '$0 fix CVE-2021-23337 --preview'],
      ['Open the pull requests', "$0 fix --min-severity high --verify 'npm test' --apply"],
      ['Upgrade a package that has no advisory', '$0 fix --upgrade lodash@4.17.21 --apply'],
    ],
  });

  packages = Option.Array('--package', [], {
    description: '<name> Only this package (repeat it, or use commas)',
  });
  minSeverity = Option.String('--min-severity', {
    description:
      '<low|medium|high|critical> Only findings this severe, and those that nobody has rated',
  });
  upgrade = Option.String('--upgrade', {
    description: '<package@version> Move every older copy to it, in place of fixing findings',
  });
  allowMajor = Option.Boolean('--allow-major', false, {
    description: 'Let a package go to a new major version',
  });
  allowOverrides = Option.Boolean('--allow-overrides', false, {
    description: 'Add or raise an override where a package holds a fix back',
  });
  verify = Option.String('--verify', {
    description: '<command> Run these tests in the sandbox, before and after',
  });
  perPackage = Option.Boolean('--per-package', false, {
    description: 'Open a pull request for each package',
  });
  branch = Option.String('--branch', {
    description: '<name> In place of the one that is named for what is fixed',
  });
  labels = Option.Array('--label', [], { description: '<name> Give each pull request this label' });
  reviewers = Option.Array('--reviewer', [], {
    description: '<login|org/team> Ask them to review',
  });
  draft = Option.Boolean('--draft', false, { description: 'Open each as a draft' });
  limit = limitOption();
  advisories = advisoriesOption();
  ids = Option.Rest({ name: 'advisory' });

  protected async perform(
    _upkeep: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    const limit = wholeNumber('--limit', this.limit, 0);
    const { agentPoolOptions, work } = await import('../actions/agent-work');
    const campaign = work.fixCampaign({
      fix: {
        ids: unlessEmpty(this.ids),
        packages: unlessEmpty(this.packages),
        min_severity: this.minSeverity?.toLowerCase(),
        upgrade: this.upgrade,
        allow_major: this.allowMajor,
        allow_overrides: this.allowOverrides,
        verify: this.verify === undefined ? undefined : wordsOf(this.verify.trim()),
        per_package: this.perPackage,
      },
      branch: this.branch,
      labels: this.labels,
      reviewers: listed(this.reviewers),
      draft: this.draft,
    });
    return work.runCampaign(session, campaign, {
      ...agentPoolOptions(this.context.host, this),
      preview: this.preview,
      limit,
      advisories: this.advisories,
    });
  }
}
