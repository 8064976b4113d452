import { compareText, type Diagnostic } from '@codegenie/probe-contract';
import type { EcosystemName, Project } from './model';
import { readersFor } from './readers';
import { openRepository, type FileSource } from './repository';

export type FoundProject = Project & { readonly ecosystem: EcosystemName };

function withBuildsByOthers(projects: readonly FoundProject[]): FoundProject[] {
  const builds = new Map(projects.flatMap((project) => Object.entries(project.builds ?? {})));
  return projects.map((project) => {
    const build = builds.get(project.path);
    return build === undefined ? project : { ...project, commands: { ...project.commands, build } };
  });
}

/** Every project, with what it declares, by folder. A folder with two kinds of manifest holds two. */
export async function findProjects(
  files: FileSource,
): Promise<{ projects: FoundProject[]; warnings: Diagnostic[] }> {
  const { repository, warnings } = openRepository(files);
  const projects: FoundProject[] = [];
  for (const [ecosystem, reader] of await readersFor(files)) {
    for (const project of await reader.findProjects(repository)) {
      const dependsOn = [...new Set(project.dependsOn)]
        .filter((path) => path !== project.path)
        .sort();
      projects.push({ ecosystem, ...project, dependsOn });
    }
  }
  return {
    projects: withBuildsByOthers(projects).sort(
      (a, b) => compareText(a.path, b.path) || compareText(a.file, b.file),
    ),
    warnings: warnings(),
  };
}
