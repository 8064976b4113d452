import { folderOf, type CommandName, type FoundProject } from '@codegenie/lockfiles';
import type { Role } from '@codegenie/probe-contract';
import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import type { ProjectRow } from './facts';
import { commandsOf, type TaskRunner } from './task-runners';

type Described = Omit<FoundProject, 'ecosystem' | 'dependencies' | 'runtimes'> & {
  readonly ecosystem: string;
};

function toRow(project: Described, runners: readonly TaskRunner[], role: Role): ProjectRow {
  const { named, lastResort } = commandsOf(runners);
  const command = (name: CommandName): string | null =>
    project.commands[name] ??
    named[name] ??
    project.conventionalCommands?.[name] ??
    lastResort[name] ??
    null;
  const tasks = runners.flatMap(({ tool, tasks: names }) =>
    names.map((name) => ({ name, command: `${tool} ${name}` })),
  );
  const forDevelopment = project.dependsOn.filter((path) => project.devDependsOn?.includes(path));
  const buildsOn = sortedBy(project.buildsOn ?? [], ({ name }) => [name]).map(
    ({ name, version, file, line }) => ({ name, version, file, line }),
  );
  const description = project.description?.replace(/\s+/g, ' ').trim();
  return {
    path: project.path,
    name: project.name,
    version: project.version,
    ...(description && { description }),
    ecosystem: project.ecosystem,
    package_manager: project.packageManager,
    role,
    workspace: project.workspace,
    depends_on: project.dependsOn,
    ...(forDevelopment.length > 0 && { dev_depends_on: forDevelopment }),
    ...(buildsOn.length > 0 && { builds_on: buildsOn }),
    commands: {
      install: command('install'),
      build: command('build'),
      test: command('test'),
      lint: command('lint'),
      start: command('start'),
    },
    scripts: sortedBy([...project.scripts, ...tasks], ({ name }) => [name]),
    file: project.file,
  };
}

function bareProject(path: string, { tool, file }: TaskRunner): Described {
  return {
    path,
    file,
    ecosystem: tool,
    name: null,
    version: null,
    packageManager: null,
    workspace: null,
    dependsOn: [],
    commands: {},
    scripts: [],
  };
}

/** A Makefile or justfile adds to the projects in its folder, and is a project where there is none. */
export function projectRows(
  projects: readonly FoundProject[],
  runners: readonly TaskRunner[],
  roleOf: (file: string) => Role,
): ProjectRow[] {
  const runnersIn = groupedBy(
    runners.filter(({ tasks }) => tasks.length > 0),
    ({ file }) => folderOf(file),
  );
  const taken = new Set(projects.map(({ path }) => path));
  const bare = [...runnersIn].flatMap(([path, [first]]) =>
    taken.has(path) ? [] : [bareProject(path, first)],
  );
  const rows = [...projects, ...bare].map((project) =>
    toRow(project, runnersIn.get(project.path) ?? [], roleOf(project.file)),
  );
  return sortedBy(rows, ({ path, file }) => [path, file]);
}
