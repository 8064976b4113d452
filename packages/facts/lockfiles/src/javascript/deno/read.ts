import { groupedBy } from '@codegenie/probe-kit';
import { rangeKey, satisfies } from '@codegenie/versions';
import { fileIn, folderOf } from '../../folders';
import { MOST_VERSIONS } from '../../local-entries';
import { projectOf } from '../../manifest';
import { workspaceFinder } from '../../members';
import type { AddOnReader, Commands, Declared, Lock, Project } from '../../model';
import type { Repository } from '../../repository';
import { denoJson, type DenoJson } from './deno-json';
import { denoLock, type DenoLock } from './deno-lock';
import { npmNameOf } from './specifier';

const OTHER_LOCKS = ['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'];

function warnOfUrls(repository: Repository, file: string, line: number | null): void {
  const message = 'what it takes from a URL or another import map is not listed';
  if (line !== null) repository.warn({ code: 'UNREAD_DEPENDENCIES', message, file, line });
}

function commandsOf({ tasks }: DenoJson): Commands {
  const names = ['build', 'test', 'lint', 'start'].filter((name) =>
    tasks.some((task) => task.name === name),
  );
  return {
    install: 'deno install',
    ...Object.fromEntries(names.map((name) => [name, `deno task ${name}`])),
  };
}

async function findProjects(
  repository: Repository,
  others: readonly Project[],
): Promise<Project[]> {
  const taken = new Set(others.map(({ path }) => path));
  // Beside a package.json, a deno.json may be there only to publish to JSR.
  const manifests = [...(await repository.readAll(denoJson))].filter(
    ([file, { requests, tasks, members }]) =>
      !file.includes('node_modules/') &&
      (!taken.has(folderOf(file)) || requests.length + tasks.length + members.length > 0),
  );
  const workspaceOf = workspaceFinder(
    manifests.map(([file, { members }]) => ({ path: folderOf(file), members })),
  );
  const rootOf = (file: string): string => workspaceOf(folderOf(file)) ?? folderOf(file);
  const folders = new Map(
    manifests.map(([file, { name }]) => [
      `${rootOf(file)}\0${npmNameOf('jsr', name ?? '')}`,
      folderOf(file),
    ]),
  );
  const projects = manifests.map(([file, manifest]): Project => {
    const project = projectOf(repository, { file, scheme: 'npm', tool: 'deno' }, manifest);
    const memberNamed = ({ name }: Declared): string | undefined =>
      folders.get(`${rootOf(file)}\0${name}`);
    warnOfUrls(repository, file, manifest.unreadLine);
    return {
      ...project,
      workspace: workspaceOf(project.path) ?? null,
      dependsOn: project.dependencies.flatMap((one) => memberNamed(one) ?? []),
      dependencies: project.dependencies.filter((one) => memberNamed(one) === undefined),
      commands: commandsOf(manifest),
      conventionalCommands: { test: 'deno test', lint: 'deno lint' },
      scripts: manifest.tasks,
    };
  });
  return [...others, ...projects];
}

/** Deno writes a range in its shortest form, so `^1.0.0` is there as `1`. */
function tie(file: string, { packages, specifiers }: DenoLock, projects: readonly Project[]): Lock {
  const byName = groupedBy(specifiers, ({ name }) => name);
  const named = (name: string): DenoLock['specifiers'] =>
    (byName.get(name) ?? []).slice(0, MOST_VERSIONS);
  function meeting({ name, range }: Declared): number[] {
    const wanted = rangeKey('npm', range ?? '*') ?? range;
    const same = named(name).filter(
      (one) => (rangeKey('npm', one.range ?? '*') ?? one.range) === wanted,
    );
    const inside = named(name).filter(
      ({ index }) => satisfies('npm', packages[index]?.version ?? null, range) !== false,
    );
    return [...new Set((same.length > 0 ? same : inside).map(({ index }) => index))];
  }
  // Other tools leave a deno.lock beside a package.json that it was never meant to hold.
  const covers = (declared: Declared, project: Project): boolean =>
    project.packageManager === 'deno' || named(declared.name).length > 0;
  return { file, format: denoLock.id, packages, projects, find: meeting, covers };
}

async function findLocks(repository: Repository, projects: readonly Project[]): Promise<Lock[]> {
  const manifests = [...(await repository.readAll(denoJson))];
  const workspaceOf = workspaceFinder(
    manifests.map(([file, { members }]) => ({ path: folderOf(file), members })),
  );
  const byRoot = groupedBy(
    projects,
    ({ path, workspace }) => workspaceOf(path) ?? workspace ?? path,
  );
  return Array.from(await repository.readAll(denoLock), ([file, facts]) => {
    const folder = folderOf(file);
    const hasRival = OTHER_LOCKS.some((name) => repository.has(fileIn(folder, name)));
    const own = (byRoot.get(folder) ?? []).filter(
      ({ packageManager }) => !hasRival || packageManager === 'deno',
    );
    warnOfUrls(repository, file, facts.remoteLine);
    return tie(file, facts, own);
  });
}

export const reader: AddOnReader = { findProjects, findLocks };
