// `sys.path` is decided at run time. These are the folders that the layout suggests.
import type { JsonValue } from '@codegenie/probe-contract';
import { posix } from 'node:path';
import { foldersAround, pathIn } from '../folders';
import type { Sources } from '../language';
import type { PythonOutline } from './outline';
import { readProjects, type Project } from './projects';

export interface SearchPath {
  /** The folder of a file that is in no package, which Python searches first. */
  readonly scriptFolder: string | undefined;
  readonly roots: readonly string[];
}

export interface SearchPaths {
  of(file: string): SearchPath;
  /** The roots of the installable projects that offer a top-level name. */
  offering(name: string): readonly string[];
  /** All that these took from the outlines. */
  readonly basis: JsonValue;
}

type Outlines = Sources<PythonOutline>['shared'];

/** A folder without `__init__.py` is a package too, if imports pass through it. */
function packageFolders(outlines: Outlines): Set<string> {
  const steps = new Set([...outlines.values()].flatMap((shared) => shared.steps));
  const folders = new Set<string>();
  for (const [file, { hasRelative }] of outlines) {
    const parts = file.replace(/\.pyi?$/, '').split('/');
    if (parts.at(-1) === '__init__' || hasRelative) folders.add(posix.dirname(file));
    for (let end = 1; end < parts.length; end += 1)
      if (steps.has(parts.slice(end - 1, end + 1).join('/')))
        folders.add(parts.slice(0, end).join('/'));
  }
  return folders;
}

/** Loose files beside a manifest are mostly its scripts, so only the project's namesake counts. */
function offeredNames(outlines: Outlines, projects: Iterable<Project>): Map<string, Set<string>> {
  const owners = new Map<string, Project>();
  for (const project of projects)
    if (project.isInstallable) for (const root of project.roots) owners.set(root, project);
  const offered = new Map<string, Set<string>>();
  for (const file of outlines.keys()) {
    const root = foldersAround(file).find((folder) => owners.has(folder));
    if (root === undefined) continue;
    const [entry = ''] = (root === '.' ? file : file.slice(root.length + 1)).split('/', 1);
    const name = entry.replace(/\.pyi?$/, '');
    const owner = owners.get(root);
    if (name === entry || root !== owner?.folder || name === owner.module)
      offered.set(name, (offered.get(name) ?? new Set<string>()).add(root));
  }
  return offered;
}

export async function readSearchPaths({
  files,
  shared,
  warnings,
}: Sources<PythonOutline>): Promise<SearchPaths> {
  const projects = await readProjects(files, warnings);
  const packages = packageFolders(shared);
  const offered = offeredNames(shared, projects.values());
  return {
    basis: [[...packages].sort(), Array.from(offered, ([name, roots]) => [name, ...roots])],
    offering: (name) => [...(offered.get(name) ?? [])],
    of(file): SearchPath {
      const folders = foldersAround(file);
      const roots = folders.flatMap((folder, at) => {
        const inner = folders[at - 1];
        // pytest adds the folder of each conftest.py.
        const isEntered =
          inner === undefined || packages.has(inner) || files.has(pathIn(folder, 'conftest.py'));
        const own = isEntered && !packages.has(folder) ? [folder] : [];
        return [...own, ...(projects.get(folder)?.roots ?? [])];
      });
      const scriptFolder = folders.slice(0, 1).find((folder) => !packages.has(folder));
      return { scriptFolder, roots: [...new Set(roots)] };
    },
  };
}
