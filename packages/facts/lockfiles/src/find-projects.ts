import { compareText, type Diagnostic } from '@codegenie/probe-contract';
import type { EcosystemName, Project } from './model';
import { readersFor } from './readers';
import { openRepository, type FileSource } from './repository';

export type FoundProject = Project & { readonly ecosystem: EcosystemName };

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
    projects: projects.sort((a, b) => compareText(a.path, b.path) || compareText(a.file, b.file)),
    warnings: warnings(),
  };
}
