import type { Host } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';
import { advisoriesOption, SelectingCommand, storeOption } from './base';

export class VulnsCommand extends SelectingCommand {
  static override paths = [['vulns']];

  static override usage = Command.Usage({
    description: 'Rank the known vulnerabilities of the whole fleet',
    details:
      'It matches the inventory with the store of advisories, so a new advisory needs no new gather. Repositories that could not be judged are named on stderr, and one that is missing or failed makes the exit code 3.',
    examples: [
      ['What to upgrade, worst first', '$0 vulns'],
      ['Who is affected by this?', '$0 vulns CVE-2021-23337'],
      ['Fail CI, whatever repositories ignore', '$0 vulns --fail-on high --show-ignored'],
    ],
  });

  id = Option.String({ name: 'id', required: false });
  all = Option.Boolean('--all', false, {
    description: 'Look in examples, fixtures and vendored code too',
  });
  showIgnored = Option.Boolean('--show-ignored', false, {
    description: 'Treat the findings that a repository ignores as any others',
  });
  failOn = Option.String('--fail-on', {
    description:
      '<severity> Exit with 7 on a finding that is low, medium, high or critical, or worse',
  });
  strict = Option.Boolean('--strict', false, {
    description: 'Exit with 7 if what could not be seen may change the answer',
  });
  json = Option.Boolean('--json', false, { description: 'Print every finding as JSON' });
  store = storeOption();
  advisories = advisoriesOption();

  protected async run(host: Host): Promise<number> {
    const { id, all, showIgnored, failOn, strict, json, store, advisories } = this;
    const request = { id, all, showIgnored, failOn, strict, json, store, advisories };
    return (await import('../actions/vulns')).runVulns(host, this.flags(), request);
  }
}
