import { groupedBy } from '@codegenie/probe-kit';
import { fileIn, folderOf, relativeTo, resolveIn, shellWord } from '../../folders';
import type { AddOnReader, Commands, Project } from '../../model';
import type { Repository } from '../../repository';
import { sbtScript, type SbtScript } from './script';
import { declarationsOf, settingsOf, type Placed } from './settings';

type Script = SbtScript & { readonly file: string };
type Member = {
  readonly id: string | null;
  readonly isCrossBuilt?: boolean;
  readonly file: string;
  readonly dependsOn: readonly string[];
  readonly starts: Placed[];
};

function commandsOf(root: string, path: string, id: string | null): Commands {
  const run = (task: string): string => {
    if (path === root) return `sbt ${task}`;
    return `cd ${shellWord(relativeTo(path, root))} && sbt ${id === null ? task : shellWord(`${id}/${task}`)}`;
  };
  return { build: run('compile'), test: run('test') };
}

/** By folder. Settings outside any definition belong to the project of their file's folder. */
function membersOf(
  root: string,
  scripts: readonly Script[],
  looseIn: (folder: string) => Placed[],
): Map<string, Member> {
  const members = new Map<string, Member>([
    [root, { id: null, file: fileIn(root, 'build.sbt'), dependsOn: [], starts: looseIn(root) }],
  ]);
  for (const { file, definitions } of scripts) {
    for (const { name, project, uses } of definitions) {
      const path = project && resolveIn(root, project.folder);
      if (!project || !path) continue;
      const starts = [{ file, uses }, ...(members.get(path)?.starts ?? looseIn(path))];
      members.set(path, { ...project, id: name, file, starts });
    }
  }
  return members;
}

function projectsOf(
  repository: Repository,
  root: string,
  byFolder: ReadonlyMap<string, readonly Script[]>,
): Project[] {
  const looseIn = (folder: string): Script[] =>
    (byFolder.get(folder) ?? []).filter(({ file }) => file.endsWith('.sbt'));
  const shared = (byFolder.get(fileIn(root, 'project')) ?? []).filter(({ file }) =>
    file.endsWith('.scala'),
  );
  const scripts = [...looseIn(root), ...shared];
  const definitions = groupedBy(
    scripts.flatMap(({ file, definitions: all }) => all.map((one) => ({ ...one, file }))),
    ({ name }) => name,
  );
  const members = membersOf(root, scripts, looseIn);
  const folders = new Map(Array.from(members, ([path, { id }]) => [id, path]));
  const common = settingsOf(repository, definitions, members.get(root)?.starts ?? []).values;
  return Array.from(members, ([path, { id, isCrossBuilt, file, dependsOn, starts }]) => {
    const { values, modules } = settingsOf(repository, definitions, starts);
    const scala = values.has('scalaVersion')
      ? values.get('scalaVersion')
      : common.get('scalaVersion');
    return {
      path,
      file,
      name: values.get('name')?.text ?? id,
      version: (values.get('version') ?? common.get('version'))?.text ?? null,
      packageManager: 'sbt',
      workspace: path === root ? null : root,
      dependsOn: dependsOn.flatMap((other) => folders.get(other) ?? []),
      commands: {},
      conventionalCommands: commandsOf(root, path, isCrossBuilt ? null : id),
      scripts: [],
      dependencies: declarationsOf(repository, definitions, modules, scala?.text),
      runtimes: scala
        ? [{ name: 'scala', version: scala.text, file: scala.file, line: scala.line }]
        : [],
    };
  });
}

async function findProjects(
  repository: Repository,
  others: readonly Project[],
): Promise<Project[]> {
  const roots = repository
    .list(...sbtScript.files)
    .filter(
      (file) => /(?:^|\/)build\.sbt$/.test(file) && !/(?:^|\/)project\/build\.sbt$/.test(file),
    );
  if (roots.length === 0) return [...others];
  const scripts = Array.from(await repository.readAll(sbtScript), ([file, script]) => ({
    ...script,
    file,
  }));
  const byFolder = groupedBy(scripts, ({ file }) => folderOf(file));
  const projects = new Map<string, Project>();
  // The outermost come first, since a member may have a `build.sbt` of its own.
  for (const root of roots.toSorted((a, b) => a.length - b.length).map(folderOf))
    if (!projects.has(root))
      for (const project of projectsOf(repository, root, byFolder))
        projects.set(project.path, project);
  return [...others, ...projects.values()];
}

export const reader: AddOnReader = { findProjects };
