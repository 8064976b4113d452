import { Command, Option } from 'clipanion';
import { advisoriesOption, LoggedCommand, refuseEmptyPaths, type Invocation } from './base';

abstract class AdvisoriesCommand extends LoggedCommand {
  advisories = advisoriesOption();
  json = Option.Boolean('--json', false, { description: 'Print the result as JSON' });
}

export class AdvisoriesImportCommand extends AdvisoriesCommand {
  static override paths = [['advisories', 'import']];

  static override usage = Command.Usage({
    description: 'Add OSV advisories from zips or folders to the store that vulns reads',
    details:
      "A folder may hold OSV's JSON files, its <Ecosystem>/all.zip, CISA's list of known exploited vulnerabilities and EPSS scores. An all.zip replaces what came from its ecosystem's feed before. To download them, use codegenie-fix update-advisories.",
    examples: [['Import a copy of the feeds', '$0 advisories import ./osv']],
  });

  replace = Option.Boolean('--replace', false, {
    description: 'Keep nothing of the present store',
  });
  sources = Option.Rest({ name: 'zip or folder', required: 1 });

  protected async run(invocation: Invocation): Promise<number> {
    refuseEmptyPaths(this.advisories, ...this.sources);
    return (await import('../actions/advisories-import')).runImport(invocation, this);
  }
}

export class AdvisoriesStatusCommand extends AdvisoriesCommand {
  static override paths = [['advisories', 'status']];

  static override usage = Command.Usage({
    description: 'Show how many advisories the store has for each ecosystem, and how old they are',
    examples: [['The default store', '$0 advisories status']],
  });

  protected async run(invocation: Invocation): Promise<number> {
    refuseEmptyPaths(this.advisories);
    return (await import('../actions/advisories-status')).runStatus(invocation, this);
  }
}
