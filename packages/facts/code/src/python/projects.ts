import { readEach, textReader } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import { ok } from '@codegenie/errors';
import { at, itemsOf, parseToml, textOf, textsOf } from '@codegenie/parsers';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { pathIn } from '../folders';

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

const layout = textReader<{ name: string | null; roots: string[] }>('python-layout', (text) => {
  const parsed = parseToml(text);
  if (!parsed.ok) return parsed;
  const tool = at(parsed.value, 'tool');
  const stated = [
    at(tool, 'setuptools', 'package-dir', ''),
    at(tool, 'setuptools', 'packages', 'find', 'where'),
    ...itemsOf(at(tool, 'poetry', 'packages')).map((entry) => at(entry, 'from')),
    at(tool, 'pdm', 'build', 'package-dir'),
    at(tool, 'maturin', 'python-source'),
    at(tool, 'uv', 'build-backend', 'module-root'),
    at(tool, 'pytest', 'ini_options', 'pythonpath'),
    at(tool, 'pytest', 'pythonpath'),
  ];
  const packages = textsOf(at(tool, 'hatch', 'build', 'targets', 'wheel', 'packages'));
  return ok({
    name: textOf(at(parsed.value, 'project', 'name') ?? at(tool, 'poetry', 'name')) ?? null,
    roots: [...stated.flatMap(textsOf), ...packages.map((path) => posix.dirname(path))],
  });
});

/** By folder. The repository's root always counts as one. */
export async function readProjects(
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<Map<string, Project>> {
  const own = (glob: string): string[] =>
    files.list(glob).filter((path) => !['fixture', 'vendored'].includes(files.roleOf(path)));
  const layouts = await readEach(files, own('**/pyproject.toml'), layout, warnings);
  const installable = new Set(own(INSTALLABLE).map((path) => posix.dirname(path)));
  const folders = ['.', ...installable, ...own(RUNNABLE).map((path) => posix.dirname(path))];
  return new Map(
    folders.map((folder) => {
      const stated = layouts.get(pathIn(folder, 'pyproject.toml'));
      const roots = [...(stated?.roots ?? []), 'src', '.'].map((root) => pathIn(folder, root));
      const module = (stated?.name ?? posix.basename(folder)).toLowerCase().replace(/[-.]/g, '_');
      const isInstallable = installable.has(folder);
      return [folder, { folder, roots: [...new Set(roots)], isInstallable, module }];
    }),
  );
}
