import type * as Upkeep from '@codegenie/upkeep';
import { Command, Option } from 'clipanion';
import { AgentWorkCommand } from './agents';
import { advisoriesOption, storeOption, wholeNumber } from './base';
import { GitHubCommand, PlanningCommand } from './upkeep';

export function limitOption(): string | undefined {
  return Option.String('--limit', { description: '<n> Try at most this many new pull requests' });
}

export class CampaignCommand extends AgentWorkCommand {
  static override paths = [['campaign']];

  static override usage = Command.Usage({
    description: 'Make one change wherever it is needed, and open a pull request for each',
    details:
      'Its "find" chooses the repositories, or else it is for all. Each change is gathered again, to check that what matched is fixed. It never merges.',
    examples: [
      ['See the diffs', '$0 campaign node-22.yaml --preview'],
      ['Open or update the pull requests', '$0 campaign node-22.yaml --apply'],
      ['Start with five', '$0 campaign node-22.yaml --apply --limit 5'],
    ],
  });

  limit = limitOption();
  advisories = advisoriesOption();
  file = Option.String({ name: 'file' });

  protected async perform(
    _upkeep: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    const limit = wholeNumber('--limit', this.limit, 0);
    const { agentPoolOptions, work } = await import('../actions/agent-work');
    return work.runCampaign(session, await work.readCampaign(this.file), {
      ...agentPoolOptions(this.context.host, this),
      preview: this.preview,
      limit,
      advisories: this.advisories,
    });
  }
}

export class CampaignStatusCommand extends GitHubCommand {
  static override paths = [['campaign', 'status']];

  static override usage = Command.Usage({
    description: "Track a campaign's pull requests",
    details: 'Without a file, it tracks all that were opened from this machine.',
  });

  override store = storeOption();
  advisories = advisoriesOption();
  file = Option.String({ name: 'file', required: false });

  protected async perform(
    _upkeep: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    const { work } = await import('../actions/agent-work');
    return work.campaignStatus(
      session,
      this.file === undefined ? undefined : await work.readCampaign(this.file),
      { advisories: this.advisories },
    );
  }
}

export class CampaignCloseCommand extends PlanningCommand {
  static override paths = [['campaign', 'close']];

  static override usage = Command.Usage({
    description: "Close a campaign's open pull requests",
    details: 'Their branches stay, and the campaign does not open them again.',
    examples: [['Call it off', '$0 campaign close node-22.yaml --apply']],
  });

  file = Option.String({ name: 'file' });

  protected async perform(
    _upkeep: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    const { work } = await import('../actions/agent-work');
    return work.closeCampaign(session, await work.readCampaign(this.file));
  }
}
