// A solution is a workspace: its folder is a project, whose commands cover those that it lists.
import { folderOf, relativeTo, resolveIn, shellWord } from '../folders';
import type { Repository } from '../repository';
import { globalSettingsOf } from './global-json';
import type { DotnetProject } from './projects';
import { solution } from './solution';

interface Solution {
  readonly file: string;
  readonly members: readonly DotnetProject[];
  readonly usesTestingPlatform: boolean;
}

/** The fullest of each folder's solutions. A folder with a project file of its own stays that project. */
async function solutionsOf(
  repository: Repository,
  projects: readonly DotnetProject[],
): Promise<Solution[]> {
  const byFile = new Map(projects.map((project) => [project.file.toLowerCase(), project]));
  const taken = new Set(projects.map(({ path }) => path));
  const fullest = new Map<string, Solution>();
  for (const file of repository.list(...solution.files)) {
    const folder = folderOf(file);
    // Solutions of C++ and the like are none of ours.
    if (taken.has(folder) || projects.length === 0) continue;
    const members = ((await repository.read(solution, file)) ?? []).flatMap(
      (path) =>
        byFile.get(resolveIn(folder, path.replaceAll('\\', '/'))?.toLowerCase() ?? '') ?? [],
    );
    const { usesTestingPlatform } = await globalSettingsOf(repository, folder);
    if (members.length > (fullest.get(folder)?.members.length ?? 0))
      fullest.set(folder, { file, members, usesTestingPlatform });
  }
  return [...fullest.values()];
}

function rootOf({ file, members, usesTestingPlatform }: Solution): DotnetProject {
  const path = folderOf(file);
  const name = relativeTo(path, file);
  const word = shellWord(name);
  const isSdk = members.every((member) => member.isSdk);
  const test = `dotnet test ${usesTestingPlatform ? '--solution ' : ''}${word}`;
  const flag = members.every(({ lock }) => lock !== undefined) ? ' --locked-mode' : '';
  return {
    path,
    file,
    name: name.replace(/\.slnx?$/, ''),
    version: null,
    packageManager: 'nuget',
    workspace: null,
    dependsOn: [],
    commands: {
      install: isSdk
        ? `dotnet restore ${word}${flag}`
        : `msbuild ${word} -t:restore -p:RestorePackagesConfig=true`,
    },
    conventionalCommands: {
      build: `${isSdk ? 'dotnet build' : 'msbuild'} ${word}`,
      ...(isSdk && members.some(({ isTest }) => isTest) && { test }),
    },
    scripts: [],
    dependencies: [],
    runtimes: [],
    lock: undefined,
    isSdk,
    isTest: false,
    certain: new Set(),
  };
}

/** The projects and their solutions. A project that several list belongs to the fullest. */
export async function withSolutions(
  repository: Repository,
  projects: readonly DotnetProject[],
): Promise<DotnetProject[]> {
  const solutions = await solutionsOf(repository, projects);
  const homes = new Map<DotnetProject, string>();
  for (const { file, members } of solutions.toSorted((a, b) => b.members.length - a.members.length))
    for (const member of members) if (!homes.has(member)) homes.set(member, folderOf(file));
  return [
    ...solutions.map(rootOf),
    ...projects.map((project) => ({ ...project, workspace: homes.get(project) ?? null })),
  ];
}
