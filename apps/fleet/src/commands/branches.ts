import type * as Upkeep from '@codegenie/upkeep';
import { Command, Option } from 'clipanion';
import { storeOption, wholeNumber, type RunFlags } from './base';
import { PlanningCommand } from './upkeep';

export class PruneBranchesCommand extends PlanningCommand {
  static override paths = [['prune-branches']];

  static override usage = Command.Usage({
    description:
      'Delete remote branches whose pull requests are over, where no commit is lost by it',
  });

  maxAge = Option.String('--max-age', { description: '<minutes> Use a scan up to this old' });
  forceScan = Option.Boolean('--force-scan', false, { description: 'Use no earlier scan' });

  protected perform(
    { pruneBranches }: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    return pruneBranches(session, {
      maxAgeMinutes: this.forceScan ? 0 : wholeNumber('--max-age', this.maxAge, 0),
    });
  }
}

export class RecoverBranchCommand extends PlanningCommand {
  static override paths = [['recover-branch']];

  static override usage = Command.Usage({
    description: 'Restore a branch that was deleted or a head that was replaced, from the log',
    details:
      'It takes [repository] <branch>, and never moves a branch that someone has pushed to since. With neither, it lists what can be restored.',
    examples: [
      ['Restore one', '$0 recover-branch acme/api fix-login --apply'],
      [
        'Restore an earlier head beside it',
        '$0 recover-branch fix-login --commit 3f9a2c1 --as fix-login-old --apply',
      ],
    ],
  });

  first = Option.String({ name: 'repository', required: false });
  second = Option.String({ name: 'branch', required: false });
  commit = Option.String('--commit', {
    description: '<commit> Restore this head, and not the last one',
  });
  as = Option.String('--as', { description: '<name> Restore it as a new branch' });
  override store = storeOption();

  protected override flags(): RunFlags {
    return this.first === undefined || this.second === undefined
      ? super.flags()
      : { ...super.flags(), repo: [this.first] };
  }

  protected perform(
    { recoverBranch }: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    return recoverBranch(session, this.second ?? this.first, { commit: this.commit, as: this.as });
  }
}

export class PruneWorktreesCommand extends PlanningCommand {
  static override paths = [['prune-worktrees']];

  static override usage = Command.Usage({
    description: "Remove your clones' clean, pushed and finished worktrees and branches",
  });

  includeUntracked = Option.Boolean('--include-untracked', false, {
    description: 'Also those with files that git does not track, which are lost',
  });
  trustLocalDefault = Option.Boolean('--trust-local-default', false, {
    description: 'Also those that were merged only into your own default branch',
  });

  protected perform(
    { pruneWorktrees }: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    return pruneWorktrees(session, {
      includeUntracked: this.includeUntracked,
      trustLocalDefault: this.trustLocalDefault,
    });
  }
}
