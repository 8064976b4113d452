import { CodegenieError } from '@codegenie/errors';
import type * as Upkeep from '@codegenie/upkeep';
import { Command, Option } from 'clipanion';
import { listed } from './base';
import { authorOption, GitHubCommand, PlanningCommand, PushingCommand } from './upkeep';

export class ReportCommand extends GitHubCommand {
  static override paths = [['report']];

  static override usage = Command.Usage({
    description: 'List open pull requests, most urgent first',
    details: 'It also watches the checks on what "merge" merged in the last day.',
    examples: [
      ['Triage your own', '$0 report'],
      ["Triage everyone's", "$0 report --author '*'"],
    ],
  });

  override author = authorOption();

  protected perform({ report }: typeof Upkeep, session: Upkeep.Session): Promise<Upkeep.Printed> {
    return report(session);
  }
}

export class MergeCommand extends PlanningCommand {
  static override paths = [['merge']];

  static override usage = Command.Usage({
    description: "Merge what each repository's policy allows, one pull request in each",
    examples: [
      ['See what would be merged', '$0 merge'],
      [
        "Approve and merge the listed bots' green ones",
        '$0 merge --author @bots --approve --apply',
      ],
    ],
  });

  override author = authorOption();
  approve = Option.Boolean('--approve', false, {
    description: 'First approve what lacks only that, if it is by one of "bots" in fleet.yaml',
  });
  approveAuthor = Option.Array('--approve-author', [], {
    description: '<login> Approve theirs too',
  });

  protected perform({ merge }: typeof Upkeep, session: Upkeep.Session): Promise<Upkeep.Printed> {
    const approve = [
      ...(this.approve ? session.run.fleet.policy.bots : []),
      ...listed(this.approveAuthor),
    ];
    if (this.approve && approve.length === 0)
      throw new CodegenieError(
        'BAD_USAGE',
        '--approve has nobody to approve',
        'list "bots" in fleet.yaml, or give --approve-author',
      );
    return merge(session, { approve });
  }
}

export class RebaseCommand extends PushingCommand {
  static override paths = [['rebase-pr']];

  static override usage = Command.Usage({
    description: 'Rebase your own pull requests that are behind or in conflict',
    details:
      'It works in a disposable work tree, and pushes with a lease. A conflict is kept there, with a CONFLICT.md.',
  });

  protected perform(
    { rebasePulls }: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    if (session.run.fleet.filter.author?.some((name) => name !== '@me'))
      throw new CodegenieError(
        'BAD_USAGE',
        'rebase-pr pushes only to your own pull requests',
        'use a filter with no author',
      );
    return rebasePulls(session);
  }
}

export class CloseStaleCommand extends PlanningCommand {
  static override paths = [['close-stale']];

  static override usage = Command.Usage({
    description: 'Warn on idle pull requests, and close them after the cool-off',
    details:
      'Only our own warning counts, and any activity after it cancels it. The branch is kept.',
  });

  override author = authorOption();

  protected perform(
    { closeStale }: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    return closeStale(session);
  }
}
