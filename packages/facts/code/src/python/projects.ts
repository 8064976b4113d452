import { posix } from 'node:path';
import { pyproject } from '@codegenie/lockfiles/python/pyproject';
import { settingsIn } from '@codegenie/lockfiles/python/pytest-settings';
import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { pathIn } from '../folders';
import { readManifests } from '../manifests';
import { python } from './language';
import { isOwn } from '../roles';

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

/** By folder: pytest's `pythonpath`. A file that cannot be read is reported by `test_inventory`. */
async function readTestRoots(
  files: ProbeFiles,
  settings: readonly string[],
): Promise<Map<string, string[]>> {
  async function read<Value>(path: string, reader: FileReader<Value>): Promise<Value | undefined> {
    const parsed = await files.parse(path, reader);
    return parsed.ok ? parsed.value : undefined;
  }
  const roots = new Map<string, string[]>();
  for (const folder of new Set(settings.map((path) => posix.dirname(path)))) {
    const found = await settingsIn({ has: (path) => files.has(path), read }, folder);
    if (found?.importRoots.length) roots.set(folder, found.importRoots);
  }
  return roots;
}

/** By folder. The repository's root always counts as one. */
export async function readProjects(
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<Map<string, Project>> {
  const own = (glob: string): string[] =>
    files.list(glob).filter((path) => isOwn(files.roleOf(path)));
  const layouts = await readManifests(files, pyproject, warnings);
  const testRoots = await readTestRoots(files, python.settings.flatMap(own));
  const installable = new Set(own(INSTALLABLE).map((path) => posix.dirname(path)));
  const folders = [
    '.',
    ...installable,
    ...testRoots.keys(),
    ...own(RUNNABLE).map((path) => posix.dirname(path)),
  ];
  return new Map(
    folders.map((folder) => {
      const stated = layouts.get(pathIn(folder, 'pyproject.toml'));
      const roots = [
        ...(stated?.moduleRoots ?? []),
        ...(testRoots.get(folder) ?? []),
        'src',
        '.',
      ].map((root) => pathIn(folder, root));
      const module = (stated?.name ?? posix.basename(folder)).toLowerCase().replace(/[-.]/g, '_');
      const isInstallable = installable.has(folder);
      return [folder, { folder, roots: [...new Set(roots)], isInstallable, module }];
    }),
  );
}
