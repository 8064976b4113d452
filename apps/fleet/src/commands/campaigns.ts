import type * as Upkeep from '@codegenie/upkeep';
import { Command, Option } from 'clipanion';
import { CrewCommand } from './agents';
import { storeOption } from './base';
import { GitHubCommand } from './upkeep';

export class CampaignCommand extends CrewCommand {
  static override paths = [['campaign']];

  static override usage = Command.Usage({
    description: 'Make one change wherever it is needed, and open a pull request for each',
    details:
      'The inventory chooses the repositories. Each change is gathered again, to check that the condition no longer holds. It never merges.',
    examples: [
      ['See the diffs', '$0 campaign node-22.yaml --preview'],
      ['Open or update the pull requests', '$0 campaign node-22.yaml --apply'],
    ],
  });

  file = Option.String({ name: 'file' });

  protected async perform(
    _upkeep: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    const { crewOptions, work } = await import('../actions/crew');
    return work.runCampaign(session, await work.readCampaign(this.file), {
      ...crewOptions(this.context.host, this),
      preview: this.preview,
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
  file = Option.String({ name: 'file', required: false });

  protected async perform(
    _upkeep: typeof Upkeep,
    session: Upkeep.Session,
  ): Promise<Upkeep.Printed> {
    const { work } = await import('../actions/crew');
    return work.campaignStatus(
      session,
      this.file === undefined ? undefined : await work.readCampaign(this.file),
    );
  }
}
