// The sections on commands, tests and other projects. A command is said in only one of them.
import { factsOf, projectFinder, type Project } from '@codegenie/answer-kit';
import { groupedBy, mainOf, sortedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { code } from '../markdown';
import { ciCommandFinder } from '../ci-commands';
import { commandsOf, type Command } from './commands';
import { labelled, lines, list, near, type Line, type Subject } from './line';
import { isTestMaterial, testedProjectFinder } from './test-files';
import { oneTestOf, suiteLines } from './tests';

type CommandFinder = (project: Project) => Command[];

const OF_OTHER_PROJECTS: readonly Command['purpose'][] = [
  'install',
  'build',
  'dev',
  'lint',
  'test',
];

/** Only the tests show that pytest has to be started that way. */
function withPytestAsModule(
  project: Project,
  suites: readonly { command: string | null }[],
): Project {
  const test = project.commands.test?.replace(/pytest$/, 'python -m pytest');
  const isNeeded = test !== undefined && suites.some(({ command }) => command === test);
  return isNeeded ? { ...project, commands: { ...project.commands, test } } : project;
}

function commandFinder({ knowledge }: Subject): CommandFinder {
  const runIn = ciCommandFinder(knowledge);
  const hasTests = testedProjectFinder(knowledge);
  const suites = groupedBy(factsOf(knowledge, 'test_inventory').suites, ({ project }) => project);
  return (project) =>
    commandsOf(withPytestAsModule(project, suites.get(project.path) ?? []), {
      inCi: runIn(project.path),
      hasTests: hasTests(project),
    });
}

/** Projects in one folder share its Makefile, whose targets are told once. */
function ownCommands(own: readonly Project[], commandsIn: CommandFinder): Command[][] {
  const told = new Set<string>();
  const checked = (commands: readonly Command[]): number =>
    commands.filter(({ isInCi }) => isInCi).length;
  return sortedBy(own.map(commandsIn), (commands) => [-checked(commands)]).map((commands) =>
    commands.filter(({ command }) => !told.has(command) && told.add(command)),
  );
}

/** By how many source files each holds with its members, except where an edit must not reorder them. */
function largestFirst(
  { knowledge, isStable }: Subject,
  rows: readonly Project[],
): readonly Project[] {
  if (isStable) return rows;
  const projectsOf = projectFinder(rows);
  const sources = groupedBy(
    mainOf(factsOf(knowledge, 'code_map').files),
    ({ file }) => projectsOf(file)[0]?.path ?? '',
  );
  const sizes = new Map<string | null, number>();
  for (const { path, workspace } of rows) {
    for (const holder of new Set([path, workspace]))
      sizes.set(holder, (sizes.get(holder) ?? 0) + (sources.get(path)?.length ?? 0));
  }
  return sortedBy(rows, ({ path }) => [-(sizes.get(path) ?? 0)]);
}

function traitsOf({ name, path, workspace, package_manager: manager, ecosystem }: Project): string {
  const repeatsFolder =
    name?.replace(/^.*:/, '') === posix.basename(path) || name?.endsWith(`/${path}`);
  const traits = [
    name === null || repeatsFolder ? [] : code(name),
    workspace === null ? (manager ?? ecosystem) : [],
  ].flat();
  return traits.length > 0 ? ` (${traits.join(', ')})` : '';
}

function describeOthers(others: readonly Project[], commandsIn: CommandFinder): string[] {
  const firstWith = new Map<string, string>();
  const bare: string[] = [];
  const described = others.flatMap((project) => {
    const start = code(project.path) + traitsOf(project);
    const commands = commandsIn(project)
      .filter(({ purpose }) => OF_OTHER_PROJECTS.includes(purpose))
      .map(({ purpose, command }) => `${purpose}: ${code(command)}`)
      .join(', ');
    if (commands === '' && traitsOf(project) === '') {
      bare.push(project.path);
      return [];
    }
    if (commands === '') return start;
    const first = firstWith.get(commands);
    if (first !== undefined) return `${start}: as in ${code(first)}`;
    firstWith.set(commands, project.path);
    return `${start}: ${commands}`;
  });
  return bare.length > 0 ? [list(bare), ...described] : described;
}

export function projects(subject: Subject): Line[] {
  const { knowledge, folder } = subject;
  const all = near(subject, factsOf(knowledge, 'build_system').projects);
  const own = all.filter(({ path }) => path === folder);
  // A project inside a folder of tests is their material.
  const isOther = ({ path }: Project): boolean =>
    path !== folder && !isTestMaterial(posix.relative(folder, path));
  const others = largestFirst(subject, all.filter(isOther));
  const commandsIn = commandFinder(subject);
  const commands = ownCommands(own, commandsIn);
  // The root's commands cover the members of its workspace.
  const apart: CommandFinder = (project) =>
    project.workspace !== null && own.length > 0 ? [] : commandsIn(project);
  const testsOf = (path: string): string[] =>
    (path === folder ? commands : others.filter((one) => one.path === path).map(apart))
      .flat()
      .flatMap(({ purpose, command }) => (purpose === 'test' ? command : []));
  const heading = folder === '.' ? 'Commands' : `Commands, in ${code(folder)}`;
  const describe = ({ purpose, command, isInCi }: Command): string =>
    `${purpose}: ${code(command)}${isInCi ? ' (CI)' : ''}`;
  // What an agent needs most is kept longest: a short budget has no room for them all.
  const costOf = ({ purpose }: Command): number => (['install', 'test'].includes(purpose) ? 1 : 2);
  const used = own.flatMap(({ depends_on: paths }) => paths);
  return [
    ...commands.flatMap((some, index) =>
      some.flatMap((one) => lines(heading, costOf(one) + 8 * index, 0, [describe(one)])),
    ),
    ...lines(heading, 4, 8, oneTestOf(subject, testsOf(folder))),
    ...lines(heading, 30, 1, labelled('It uses these projects', used)),
    ...lines(
      'Projects',
      own.length > 0 ? 20 : 5,
      own.length > 0 ? 4 : 2,
      describeOthers(others, apart),
    ),
    ...suiteLines(subject, testsOf),
  ];
}
