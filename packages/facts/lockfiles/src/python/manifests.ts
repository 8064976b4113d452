import { posix } from 'node:path';
import { fileIn, folderOf } from '../folders';
import type { Format } from '../format';
import { positionsBy } from '../local-entries';
import type { Repository } from '../repository';
import { ownerOf } from './includes';
import { pipfile, type Pipfile } from './pipfile';
import { pyproject, type Pyproject } from './pyproject';
import { requirementsTxt } from './requirements-txt';
import { setupCfg, type SetupCfg } from './setup-cfg';
import { setupPy, type SetupPy } from './setup-py';

/** The files that make a folder a Python project. */
export interface Manifests {
  readonly path: string;
  /** The main one. */
  readonly file: string;
  readonly pyproject: Pyproject | undefined;
  readonly pipfile: Pipfile | undefined;
  readonly setupCfg: SetupCfg | undefined;
  readonly setupPy: SetupPy | undefined;
  readonly hasSetupPy: boolean;
  readonly requirementFiles: readonly string[];
}

async function byFolder<Facts>(
  repository: Repository,
  format: Format<Facts>,
): Promise<Map<string, Facts>> {
  const all = await repository.readAll(format);
  return new Map(Array.from(all, ([file, facts]) => [folderOf(file), facts]));
}

/** The plainest name first. */
async function requirementFilesIn(repository: Repository): Promise<string[]> {
  const rank = (file: string): number => (posix.basename(file) === 'requirements.txt' ? 0 : 1);
  return [...(await repository.readAll(requirementsTxt)).keys()]
    .filter((file) => !/constraint/i.test(posix.basename(file)))
    .sort((a, b) => rank(a) - rank(b));
}

/** A `setup.py` inside a package is one of its modules, not a build script. */
async function setupScripts(repository: Repository): Promise<Map<string, SetupPy | undefined>> {
  const folders = new Map<string, SetupPy | undefined>();
  for (const folder of repository.list(...setupPy.files).map(folderOf))
    if (folder === '.' || !(await repository.follow(fileIn(folder, '__init__.py'))))
      folders.set(folder, await repository.read(setupPy, fileIn(folder, 'setup.py')));
  return folders;
}

export async function findManifests(repository: Repository): Promise<Manifests[]> {
  const pyprojects = await byFolder(repository, pyproject);
  const pipfiles = await byFolder(repository, pipfile);
  const setupCfgs = await byFolder(repository, setupCfg);
  const scripts = await setupScripts(repository);
  const lists = await requirementFilesIn(repository);
  const owned = positionsBy(lists, ownerOf);
  const folders = [pyprojects, pipfiles, setupCfgs, scripts, owned].flatMap((one) => [
    ...one.keys(),
  ]);
  return [...new Set(folders)].sort().flatMap((path) => {
    const found = {
      path,
      pyproject: pyprojects.get(path),
      pipfile: pipfiles.get(path),
      setupCfg: setupCfgs.get(path),
      setupPy: scripts.get(path),
      hasSetupPy: scripts.has(path),
      requirementFiles: (owned.get(path) ?? []).flatMap((at) => lists[at] ?? []),
    };
    const name = [
      found.pyproject?.isProject && 'pyproject.toml',
      found.setupCfg?.isProject && 'setup.cfg',
      found.pipfile && 'Pipfile',
      found.hasSetupPy && 'setup.py',
    ].find(Boolean);
    const file = name ? fileIn(path, name) : found.requirementFiles[0];
    return file === undefined ? [] : { ...found, file };
  });
}
