// For each test runner, the command that runs only some files. Where none is known, or it could miss a
// test, the whole suite's command stands.
import { shellWord } from '@codegenie/lockfiles/ecosystems';
import { posix } from 'node:path';

export interface Narrowable {
  readonly framework: string | null;
  readonly command: string;
  /** The runner that a script starts. */
  readonly runner: string | undefined;
  /** Relative to the folder in which it is typed. */
  readonly files: readonly string[];
  /** The names of the classes in those files. */
  readonly classes: () => string[];
  readonly project: {
    readonly name: string | null;
    readonly hasParts: boolean;
    readonly isAndroid: boolean;
  };
}

type Rule = (run: Narrowable) => string | undefined;

/** A name that starts with a dash would be taken for an option. */
function words(files: readonly string[]): string {
  return files.map((file) => shellWord(file.startsWith('-') ? `./${file}` : file)).join(' ');
}

const withFiles: Rule = ({ command, files }) => `${command} ${words(files)}`;

function script(options: (files: readonly string[]) => string = words): Rule {
  return ({ command, runner, files }) => {
    const start =
      runner ??
      (/^(?:npm|pnpm|yarn|bun) (?:run (?!-T)|test$)/.test(command) && command !== 'bun test'
        ? undefined
        : command);
    return start && `${start} ${options(files)}`;
  };
}

const go: Rule = ({ command, files }) => {
  const folders = new Set(
    files
      .map((file) => posix.dirname(file))
      .map((folder) => (folder === '.' ? folder : `./${folder}`)),
  );
  return command.replace(/\.\/\.\.\.$/, () => words([...folders]));
};

const unittest: Rule = (run) => {
  const modules = run.files.map((file) => file.replace(/\.py$/, '').replaceAll('/', '.'));
  if (run.command.includes('manage.py')) return `${run.command} ${words(modules)}`;
  // Discovery puts its start on the search path, which naming a file would not.
  if (!run.command.includes(' discover')) return withFiles(run);
  const [only = '', second] = run.files;
  return second === undefined
    ? `${run.command.replace(/ -p .*/, '')} -p ${shellWord(posix.basename(only))}`
    : undefined;
};

const jvm: Rule = ({ command, classes, project }) => {
  const names = classes();
  const lenient = '-Dsurefire.failIfNoSpecifiedTests=false';
  if (/mvnw? (?:.* )?test$/.test(command))
    return `${command} ${shellWord(`-Dtest=${names.join()}`)} ${lenient}`;
  if (/mvnw? (?:.* )?verify$/.test(command))
    return `${command} ${shellWord(`-Dit.test=${names.join()}`)} -Dtest=none ${lenient} -Dfailsafe.failIfNoSpecifiedTests=false -Dit.failIfNoSpecifiedTests=false`;
  // Only a task of one kind of test takes `--tests`, and it fails in each project that has no match.
  const takesFilter =
    /gradlew? /.test(command) &&
    !command.endsWith('allTests') &&
    !project.isAndroid &&
    !project.hasParts;
  return takesFilter
    ? `${command} ${names.map((name) => `--tests ${shellWord(name)}`).join(' ')}`
    : undefined;
};

const dotnet: Rule = ({ command, classes }) =>
  `${command} --filter ${shellWord(
    classes()
      .map((name) => `FullyQualifiedName~${name}`)
      .join('|'),
  )}`;

const minitest: Rule = (run) => {
  if (run.command.includes('rails')) return `bin/rails test ${words(run.files)}`;
  const glob = run.files.length > 1 ? `{${run.files.join()}}` : run.files.join();
  return run.files.some((file) => /[,{}[\]*?]/.test(file))
    ? undefined
    : `${run.command} ${shellWord(`TEST=${glob}`)}`;
};

/** Before version 10 it takes only one path. */
const phpunit: Rule = (run) => {
  const command = run.command.startsWith('vendor/bin/') ? run.command : 'vendor/bin/phpunit';
  return run.files.length === 1
    ? `${command} ${words(run.files)}`
    : `${command} --filter ${shellWord(run.classes().join('|'))}`;
};

const dart: Rule = ({ command, files }) =>
  `${command.replace(/ integration_test$/, '')} ${words(files)}`;

const RULES: Readonly<Record<string, Rule | undefined>> = {
  vitest: script(),
  jest: script((files) => `--runTestsByPath ${words(files)}`),
  mocha: script(),
  jasmine: script(),
  ava: script(),
  tap: script(),
  'node:test': script(),
  'bun:test': script((files) => words(files.map((file) => `./${file}`))),
  // It takes regular expressions.
  playwright: script((files) =>
    words(files.map((file) => file.replace(/[()[\]{}+*?^$|\\]/g, '\\$&'))),
  ),
  cypress: script((files) => `--spec ${shellWord(files.join())}`),
  deno: (run) => (run.command.startsWith('deno test') ? withFiles(run) : undefined),
  go,
  pytest: withFiles,
  unittest,
  junit: jvm,
  testng: jvm,
  spock: jvm,
  kotest: jvm,
  cargo: ({ command, project }) =>
    project.name === null ? undefined : `${command} -p ${shellWord(project.name)}`,
  // On Microsoft's Testing Platform, which `--project` is for, xUnit has filters of its own.
  xunit: (run) => (run.command.includes(' --project ') ? undefined : dotnet(run)),
  nunit: dotnet,
  mstest: dotnet,
  rspec: withFiles,
  minitest,
  phpunit,
  pest: ({ files }) => `vendor/bin/pest ${words(files)}`,
  exunit: withFiles,
  dart_test: dart,
  flutter_test: dart,
};

/** Longer than this, the suite's own command is as good, and no shell refuses it. */
const LONGEST_COMMAND = 30_000;

export function narrowed(run: Narrowable): string {
  const rule =
    run.framework !== null && Object.hasOwn(RULES, run.framework)
      ? RULES[run.framework]
      : undefined;
  const command = rule?.(run);
  return command === undefined || command.length > LONGEST_COMMAND ? run.command : command;
}
