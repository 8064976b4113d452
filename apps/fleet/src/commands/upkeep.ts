import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import type * as Upkeep from '@codegenie/upkeep';
import { Option } from 'clipanion';
import { listed, RecordedCommand, storeOption, type RunFlags } from './base';

export function authorOption(): string[] {
  return Option.Array('--author', [], {
    description: "<login> Their pull requests in place of yours; also @me, @bots, @people or '*'",
  });
}

/** A command that works through GitHub. */
export abstract class GitHubCommand extends RecordedCommand {
  protected author: string[] = [];
  protected apply = false;
  protected store: string | undefined;

  protected abstract perform(
    upkeep: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed>;

  /** Whether two runs of it at once could get in each other's way. */
  protected get isWorking(): boolean {
    return this.apply;
  }

  protected override flags(): RunFlags {
    return { ...super.flags(), author: listed(this.author) };
  }

  protected async run(host: Host): Promise<number> {
    const flags = this.flags();
    const { runUpkeep } = await import('../actions/upkeep');
    return runUpkeep(
      host,
      flags,
      { apply: this.apply, isWorking: this.isWorking, store: this.store },
      (upkeep, session) => this.perform(upkeep, session),
    );
  }
}

/** A command that changes things, but only when told to. */
export abstract class PlanningCommand extends GitHubCommand {
  override apply = Option.Boolean('--apply', false, {
    description: 'Carry out the plan; without this, nothing changes',
  });
}

/** A command that pushes to the user's own pull requests. */
export abstract class PushingCommand extends PlanningCommand {
  override store = storeOption();
  /** Accepted only to be refused with a reason. */
  refusedAuthor = Option.Array('--author', [], { hidden: true });

  protected override flags(): RunFlags {
    if (this.refusedAuthor.length === 0) return super.flags();
    throw new CodegenieError(
      'BAD_USAGE',
      `${this.path.join(' ')} pushes only to your own pull requests`,
      'leave --author out',
    );
  }
}
