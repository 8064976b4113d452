import { runApp, withCompletion, type App, type Host } from '@codegenie/command-line';
import { build } from './build';
import { FixCommand } from './commands/fix';
import { UpdateAdvisoriesCommand } from './commands/update-advisories';
import { UpgradeCommand } from './commands/upgrade';

const APP: App = {
  name: 'codegenie-fix',
  version: build.version,
  tagline: 'make the smallest change that removes a vulnerability, and prove it',
  commands: [FixCommand, UpgradeCommand, UpdateAdvisoriesCommand],
  examples: [
    ['codegenie-fix', 'See what can be fixed, and what blocks the rest'],
    ['codegenie-fix CVE-2021-23337 --preview', 'See the diff for one advisory'],
    ['codegenie-fix --min-severity high --apply', 'Fix the serious ones'],
    ['codegenie-fix fix --help', 'See every option'],
    ['codegenie-fix upgrade lodash@4.17.21', 'Move a package that has no advisory'],
  ],
  exitCodes: {
    0: 'success',
    1: 'an error',
    2: 'something is left unfixed, a lock cannot be read, or advisories are missing',
  },
};

const COMMAND = /^(?:fix|upgrade|update-advisories)$/;
const TAKES_VALUE =
  /^(?:-C|--(?:advisories|package|min-severity|verify|sandbox|ecosystem|mirror|timeout))$/;

/** Puts the command first. An id has a digit or starts with a capital, so a misspelt command is not taken for one. */
function withCommand(argv: readonly string[]): readonly string[] {
  const at = argv.findIndex(
    (word, index) => !word.startsWith('-') && !TAKES_VALUE.test(argv[index - 1] ?? ''),
  );
  const word = argv[at];
  if (word && COMMAND.test(word)) return [word, ...argv.toSpliced(at, 1)];
  const [first] = argv;
  const isDefault =
    first === undefined ||
    (first.startsWith('-')
      ? !/^(?:-[hv]|--help|--version)$/.test(first)
      : /^[A-Z].*-|-.*\d|^ghsa-/.test(first));
  return isDefault ? ['fix', ...argv] : argv;
}

export function runCli(argv: readonly string[], host: Host): Promise<number> {
  return runApp(withCompletion(APP), withCommand(argv), host);
}
