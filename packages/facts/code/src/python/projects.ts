import { posix } from 'node:path';
import { pyproject } from '@codegenie/lockfiles/python/pyproject';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { pathIn } from '../folders';
import { readManifests } from '../manifests';

export interface Project {
  readonly folder: string;
  /** Where its top-level modules are. */
  readonly roots: readonly string[];
  /** Other projects can install it. */
  readonly isInstallable: boolean;
  /** Its name, as a module would spell it. */
  readonly module: string;
}

const INSTALLABLE = '**/{pyproject.toml,setup.py,setup.cfg}';
const RUNNABLE = '**/{requirements.txt,Pipfile,manage.py}';

/** By folder. The repository's root always counts as one. */
export async function readProjects(
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<Map<string, Project>> {
  const own = (glob: string): string[] =>
    files.list(glob).filter((path) => !['fixture', 'vendored'].includes(files.roleOf(path)));
  const layouts = await readManifests(files, pyproject, warnings);
  const installable = new Set(own(INSTALLABLE).map((path) => posix.dirname(path)));
  const folders = ['.', ...installable, ...own(RUNNABLE).map((path) => posix.dirname(path))];
  return new Map(
    folders.map((folder) => {
      const stated = layouts.get(pathIn(folder, 'pyproject.toml'));
      const roots = [...(stated?.moduleRoots ?? []), 'src', '.'].map((root) =>
        pathIn(folder, root),
      );
      const module = (stated?.name ?? posix.basename(folder)).toLowerCase().replace(/[-.]/g, '_');
      const isInstallable = installable.has(folder);
      return [folder, { folder, roots: [...new Set(roots)], isInstallable, module }];
    }),
  );
}
