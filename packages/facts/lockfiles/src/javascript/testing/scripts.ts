import { shellWord } from '../../folders';
import { sortedBy } from '@codegenie/probe-kit';
import { nameOf } from '../../testing/paths';
import type { Survey, TestedProject } from '../../testing/survey';
import type { Framework } from './frameworks';

/** One way to start a framework. */
export interface Call {
  readonly script: string;
  /** The words up to the framework's own arguments, and then those of them that are no paths. Absent if a shell decides them. */
  readonly words:
    { readonly start: readonly string[]; readonly options: readonly string[] } | undefined;
  readonly config: string | undefined;
  readonly paths: readonly string[];
  readonly flags: readonly string[];
  /** Each long option with the word after it, unless that is a variable. */
  readonly options: readonly { readonly name: string; readonly value: string }[];
}

const LONGEST = 2000;
const NEVER_ENDS = /^--(?:watch|watchAll|ui|inspect-brk|debug)$/;
const TAKES_VALUE =
  /^(?:-[crRtgusfp]|--(?:config(?:-file)?|require|reporters?|reporter-options?|import|loader|timeout|ui|grep|slow|file|ignore|exclude|extension|project|env|environment|browser|mode|maxWorkers|shard|selectProjects|coverageDirectory|testPathIgnorePatterns|testPathPatterns?|testMatch|testRegex|rootDir|dir|outputFile|env-file|test-reporter(?:-destination)?))$/;
/** These name a program without running its tests. */
const ONLY_MENTIONS =
  /^(?:echo|rm|rimraf|cd|mkdir|cp|eslint|prettier|tsc)$|^(?:npm|pnpm|yarn|bun) (?:run|add|i|install)$/;

function callWith(
  script: string,
  start: readonly string[],
  words: readonly string[],
  isPlain: boolean,
): Call {
  const isPath = (word: string, index: number): boolean =>
    !/^(?:[-$]|\d+$|\d?>)/.test(word) && !TAKES_VALUE.test(words[index - 1] ?? '') && word !== '';
  const split = words.flatMap((word) => /^(--[\w-]+)=(.*)/.exec(word)?.slice(1) ?? word);
  const config = split.findIndex((word) => /^(?:-c|--config(?:-file)?)$/.test(word));
  return {
    script,
    config: config < 0 ? undefined : split[config + 1],
    words: isPlain
      ? { start, options: words.filter((word, index) => word !== '' && !isPath(word, index)) }
      : undefined,
    paths: words.filter(isPath),
    flags: words.filter((word) => word.startsWith('-')),
    options: split.flatMap((name, index) => {
      const value = split[index + 1] ?? '';
      return name.startsWith('--') && /^[^-$]/.test(value) ? [{ name, value }] : [];
    }),
  };
}

function callsIn(script: string, command: string, framework: Framework): Call[] {
  return command
    .slice(0, LONGEST)
    .split(/&&|\|\||;| \| /)
    .flatMap((part) => {
      const words = (part.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
        word.replace(/["']/g, ''),
      );
      if ([words[0] ?? '', words.slice(0, 2).join(' ')].some((start) => ONLY_MENTIONS.test(start)))
        return [];
      for (const [index, word] of words.entries()) {
        const start = framework.call.exec([nameOf(word), ...words.slice(index + 1)].join(' '));
        const isProgram = !word.includes('/') || word.includes('node_modules/');
        if (start && isProgram && !TAKES_VALUE.test(words[index - 1] ?? '')) {
          const end = index + start[0].trim().split(' ').length;
          const isPlain = !/[$`<>]/.test(part) && !/(?:^|[\s(])(?:cd|export) /.test(command);
          return [callWith(script, words.slice(0, end), words.slice(end), isPlain)];
        }
      }
      return [];
    });
}

/** The scripts that run a framework's tests and end, the plainest first. */
export function callsOf({ scripts }: TestedProject, framework: Framework): Call[] {
  const calls = scripts
    .filter(({ name, command }) => command.includes(framework.id) || /test/.test(name + command))
    .flatMap(({ name, command }) => callsIn(name, command, framework))
    .filter(
      ({ script, flags }) =>
        !/watch|bench|update|^(?:pre|post)/.test(script) &&
        !flags.some(
          (flag) => NEVER_ENDS.test(flag) && !(flag === '--ui' && framework.id === 'mocha'),
        ),
    );
  return sortedBy(calls, ({ script, flags }) => [
    script === 'test' ? 0 : script.startsWith('test') ? 1 : 2,
    script.length,
    flags.length,
  ]);
}

export function scriptCommand(project: TestedProject, script: string): string {
  const manager = project.package_manager ?? 'npm';
  return script === 'test' && manager !== 'bun'
    ? `${manager} test`
    : `${manager} run ${shellWord(script)}`;
}

const EXECUTORS = new Map([
  ['pnpm', 'pnpm exec'],
  ['yarn', 'yarn'],
  ['bun', 'bunx'],
]);

/** Yarn Berry starts only the programs that a workspace declares, unless it is told to look in the root. */
function needsTopLevel(survey: Survey, project: TestedProject, id: string): boolean {
  const isBerry = project.commands.install?.startsWith('yarn install --immutable') === true;
  if (!isBerry || survey.declares(project, id)) return false;
  const root = survey
    .projectsAbove(project.file, 'npm')
    .find(({ path }) => path === project.workspace);
  return survey.declares(root, id) !== undefined;
}

export function directCommand(
  survey: Survey,
  project: TestedProject | undefined,
  { id, command }: Framework,
): string {
  if (project && needsTopLevel(survey, project, id)) return `yarn run -T ${command}`;
  return id.endsWith(':test')
    ? command
    : `${EXECUTORS.get(project?.package_manager ?? '') ?? 'npx'} ${command}`;
}

/** A run of a few files would fail a threshold of coverage. */
const COVERAGE = /^--(?:coverage|collectCoverage|experimental-test-coverage)(?:=true)?$/;
const NEEDLESS = /^(?:cross-env|npx|bunx|yarn|pnpm|exec|nyc|c8)$/;

/** What a script does to start its framework, as a command that files can be added to. */
export function runnerCommand(
  survey: Survey,
  project: TestedProject,
  framework: Framework,
  { words }: Call,
): string | undefined {
  if (!words) return undefined;
  const kept = words.start.filter((word) => !NEEDLESS.test(word));
  const variables = kept.filter((word) => /^\w+=/.test(word));
  const program = kept.filter((word) => !variables.includes(word));
  const options = words.options.filter((word) => !COVERAGE.test(word));
  // What is left of another program's options, as in `c8 --all jest`.
  if (program[0]?.startsWith('-') !== false) return undefined;
  const watches =
    framework.id === 'vitest' && !program.includes('run') && !options.includes('--run');
  const command = [...program, ...(watches ? ['run'] : []), ...options].map(shellWord).join(' ');
  const assigned = variables.map((word) =>
    word.replace(/=(.*)/, (_, value: string) => `=${shellWord(value)}`),
  );
  const isOnPath = /^(?:node|bun)$|\//.test(program[0]);
  const id = framework.id.replace(/:test$/, '');
  return [
    ...assigned,
    isOnPath ? command : directCommand(survey, project, { ...framework, id, command }),
  ].join(' ');
}
