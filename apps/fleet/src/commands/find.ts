import type { Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';
import { advisoriesOption, listed, SelectingCommand, storeOption } from './base';

const FORMATS = ['table', 'json', 'csv', 'repos'] as const;

export type Format = (typeof FORMATS)[number];

function formatOf(asked: string | undefined, json: boolean): Format {
  const format = FORMATS.find((one) => one === (asked ?? (json ? 'json' : 'table')));
  if (format === undefined)
    throw new CodegenieError(
      'BAD_USAGE',
      `there is no format "${asked ?? ''}"`,
      `use ${FORMATS.join(', ')}`,
    );
  if (json && format !== 'json')
    throw new CodegenieError(
      'BAD_USAGE',
      `--json and --format ${format} disagree`,
      'give only one',
    );
  return format;
}

export class FindCommand extends SelectingCommand {
  static override paths = [['find']];

  static override usage = Command.Usage({
    description: 'Select repositories by what they use',
    details:
      'A repository must meet every condition, and each may be repeated. A name may have *. What cannot be judged, such as an unlocked range that overlaps, is "possible". Repositories that are missing or failed are named on stderr, and make the exit code 3. One in which a match could be unseen, as without a lock, is named too.',
    examples: [
      ['See who has an old lodash', "$0 find --package 'lodash@<4.17.21'"],
      [
        'Fail CI while anything may run on an old Node',
        "$0 find --runtime 'node@<20' --fail-on-match",
      ],
      ['See which actions are not pinned to a commit', "$0 find --action '*' --unpinned"],
      ['List the repositories with no owner', "$0 find --not --owner '*' --format repos"],
    ],
  });

  package = Option.Array('--package', [], {
    description: '<name[@versions]> A package; a prefix such as npm: or pkg:pypi/ narrows it',
  });
  runtime = Option.Array('--runtime', [], {
    description: '<name[@versions]> A runtime, such as node or java',
  });
  image = Option.Array('--image', [], { description: '<name[@versions]> A container image' });
  action = Option.Array('--action', [], {
    description: '<name[@versions]> A CI action, workflow, orb or plugin',
  });
  framework = Option.Array('--framework', [], { description: '<name> A framework' });
  language = Option.Array('--language', [], { description: '<name> A language' });
  owner = Option.Array('--owner', [], { description: '<name> An owner in CODEOWNERS' });
  pathNames = Option.Array('--path', [], { description: '<path> A file or a folder' });
  vuln = Option.Array('--vuln', [], {
    description: '<id> A vulnerability, such as CVE-2021-23337',
  });
  direct = Option.Boolean('--direct', { description: 'Only packages that a manifest declares' });
  scope = Option.Array('--scope', [], {
    description: '<scope> Only packages that are runtime, dev, optional or unknown',
  });
  unpinned = Option.Boolean('--unpinned', {
    description: 'Only actions and images that are not pinned to a commit or a digest',
  });
  ci = Option.Boolean('--ci', {
    description: 'Only runtimes and images in CI; --no-ci leaves those out',
  });
  definite = Option.Boolean('--definite', false, { description: 'Leave out possible matches' });
  not = Option.Boolean('--not', false, {
    description: 'Select where the conditions do not all hold',
  });
  all = Option.Boolean('--all', false, {
    description: 'Look in examples, fixtures and vendored code too',
  });
  format = Option.String('--format', { description: `<format> One of ${FORMATS.join(', ')}` });
  json = Option.Boolean('--json', false, { description: 'Print the rows as a JSON array' });
  failOnMatch = Option.Boolean('--fail-on-match', false, {
    description: 'Exit with 2 on any match, even a possible one',
  });
  strict = Option.Boolean('--strict', false, {
    description: 'Exit with 7 if what could not be seen may change the answer',
  });
  store = storeOption();
  advisories = advisoriesOption();

  protected async run(host: Host): Promise<number> {
    const { runtime, image, action, framework, language, owner } = this;
    const { direct, unpinned, ci, definite, not, all } = this;
    const named = { package: this.package, runtime, image, action, framework, language, owner };
    const request = {
      conditions: {
        ...named,
        path: this.pathNames,
        vuln: this.vuln,
        direct,
        unpinned,
        ci,
        definite,
        not,
        all,
        scope: listed(this.scope),
      },
      format: formatOf(this.format, this.json),
      failOnMatch: this.failOnMatch,
      strict: this.strict,
      store: this.store,
      advisories: this.advisories,
    };
    return (await import('../actions/find')).runFind(host, this.flags(), request);
  }
}
