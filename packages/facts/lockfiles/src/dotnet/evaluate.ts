import { fileIn, folderOf, resolveIn, upwardsFrom } from '../folders';
import type { Repository } from '../repository';
import { msbuild, type MsbuildFile } from './msbuild';
import { noProperties, type Properties } from './properties';

const MAX_FILES = 64;
const FILE_ABOVE =
  /^\$\(\[MSBuild\]::Get(?:PathOfFileAbove|DirectoryNameOfFileAbove)\(.*?([\w.]{1,64}\.(?:props|targets))/i;
/** Stands for the repository's root in the paths that MSBuild makes absolute. */
const ROOT = '<root>/';

export interface Evaluated {
  readonly properties: Properties;
  /** The project and what it imports, each after its own imports. */
  readonly files: readonly { readonly file: string; readonly facts: MsbuildFile }[];
}

export function stemOf(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1, file.lastIndexOf('.'));
}

/** A path as MSBuild writes it, with backslashes and perhaps after `$(MSBuildThisFileDirectory)`. */
export function pathIn(folder: string, text: string | undefined): string | undefined {
  const path = text?.replaceAll('\\', '/');
  if (path === undefined || path.includes('*')) return undefined;
  return path.startsWith(ROOT) ? resolveIn('.', path.slice(ROOT.length)) : resolveIn(folder, path);
}

export function enter(properties: Properties, file: string): void {
  properties.set('msbuildthisfiledirectory', { text: `${ROOT}${folderOf(file)}/` });
}

function nearest(
  repository: Repository,
  folders: readonly string[],
  name: string,
): string | undefined {
  return folders.map((folder) => fileIn(folder, name)).find((one) => repository.has(one));
}

function importedBy(
  repository: Repository,
  file: string,
  text: string,
  properties: Properties,
): string | undefined {
  const above = FILE_ABOVE.exec(text.slice(0, 512))?.[1];
  if (above === undefined) return pathIn(folderOf(file), properties.fill(text)?.text);
  const folders = upwardsFrom(folderOf(file));
  return nearest(repository, folders.slice(file === fileIn(folderOf(file), above) ? 1 : 0), above);
}

/** Follows MSBuild's order: the nearest Directory files around the project, and imports where they stand. */
export async function evaluate(repository: Repository, project: string): Promise<Evaluated> {
  const properties = noProperties();
  const files: Evaluated['files'][number][] = [];
  const seen = new Set<string>();
  properties.set('msbuildprojectname', { text: stemOf(project) });
  properties.set('msbuildprojectextension', { text: project.slice(project.lastIndexOf('.')) });
  properties.set('msbuildprojectdirectory', { text: ROOT + folderOf(project) });

  async function visit(file: string | undefined): Promise<void> {
    if (file === undefined || seen.has(file) || seen.size >= MAX_FILES) return;
    seen.add(file);
    const facts =
      repository.has(file) || (await repository.follow(file))
        ? await repository.read(msbuild, file)
        : undefined;
    if (!facts) return;
    enter(properties, file);
    for (const step of facts.steps) {
      const holds = properties.holds(step.conditions);
      if (holds === false) continue;
      if (step.kind === 'property')
        properties.set(
          step.name,
          properties.fill(step.text, { file, line: step.line }),
          holds === true,
        );
      else {
        await visit(importedBy(repository, file, step.text, properties));
        enter(properties, file);
      }
    }
    files.push({ file, facts });
  }

  const above = (name: string): string | undefined =>
    nearest(repository, upwardsFrom(folderOf(project)), name);
  for (const file of [
    above('Directory.Build.props'),
    above('Directory.Packages.props'),
    project,
    above('Directory.Build.targets'),
  ])
    await visit(file);
  return { properties, files };
}
