import { fileIn, resolveIn } from '../folders';
import type { Declared, Project } from '../model';
import { linkedTo, type ProjectLink } from '../project-links';
import type { Repository } from '../repository';
import { commandsOf } from './commands';
import { pixiToml } from './environments';
import { isOwnNeed } from './groups';
import { readRequirements, type Wanted } from './includes';
import { findManifests, type Manifests } from './manifests';
import { lockersIn, managerOf } from './package-manager';
import type { Pyproject } from './pyproject';
import { canonicalName } from './names';
import { sourcesOf, workspacesOf, type Workspace } from './workspaces';

export type PythonProject = Project & {
  readonly pyproject: Pyproject | undefined;
  /** What each declaration was made from. */
  readonly origins: ReadonlyMap<Declared, Wanted>;
  /** What it takes from a folder, in this repository or not, or from its own extras. */
  readonly links: readonly Wanted[];
};

const UNNAMED = {
  code: 'UNNAMED_REQUIREMENT',
  message: 'a requirement is a URL that does not say which package it is',
};

function declare(wanted: Wanted): Declared {
  const {
    name,
    range,
    version,
    scope,
    direct = true,
    namedAt,
    file,
    line,
    rangeLine = line,
  } = wanted;
  const { source, digests } = wanted;
  const stated = {
    ...(source && { source }),
    ...(digests && { digests }),
    ...(direct !== true && { direct }),
    ...(namedAt && { namedAt }),
  };
  return { name, range, version, scope, file, line, rangeAt: { file, line: rangeLine }, ...stated };
}

function nameOf({ pyproject, setupPy, setupCfg }: Manifests): string | null {
  return pyproject?.name ?? setupPy?.name ?? setupCfg?.name ?? null;
}

function sortOut(
  manifests: Manifests,
  all: readonly Wanted[],
  workspace: Workspace | undefined,
): Pick<PythonProject, 'dependencies' | 'dependsOn' | 'devDependsOn' | 'origins' | 'links'> {
  const { path, pyproject } = manifests;
  const own = canonicalName(nameOf(manifests) ?? '');
  const sources = sourcesOf(pyproject);
  const links: Wanted[] = [];
  const linked: ProjectLink[] = [];
  const origins = new Map<Declared, Wanted>();
  for (const wanted of all) {
    const { name } = wanted;
    // pip takes a path from where it runs, not from the file that holds it.
    const near = wanted.path ?? sources.get(name);
    const far = workspace?.sources.get(name);
    const member = workspace?.members.get(name);
    if (near === undefined && far === undefined && member === undefined && name !== own) {
      if (name !== '') origins.set(declare(wanted), wanted);
      continue;
    }
    const inherited = workspace && far ? resolveIn(workspace.path, far) : member;
    const folder = near ? resolveIn(path, near) : inherited;
    if (folder !== undefined) linked.push({ path: folder, scope: wanted.scope });
    links.push(wanted);
  }
  return { dependencies: [...origins.keys()], ...linkedTo(linked), origins, links };
}

async function projectOf(
  repository: Repository,
  manifests: Manifests,
  workspace: Workspace | undefined,
): Promise<PythonProject> {
  const { path, file, pyproject, pipfile, setupCfg, requirementFiles } = manifests;
  // Beside a pyproject.toml that lists the dependencies itself, a setup.py is only a leftover.
  const isSuperseded = pyproject?.requirements.some(isOwnNeed);
  const setupPy = isSuperseded ? undefined : manifests.setupPy;
  const read = [
    { facts: pyproject, file: fileIn(path, 'pyproject.toml') },
    { facts: setupCfg, file: fileIn(path, 'setup.cfg') },
    { facts: setupPy, file: fileIn(path, 'setup.py') },
    { facts: pipfile, file: fileIn(path, 'Pipfile') },
  ];
  const namedFiles = [
    ...(pyproject?.namedFiles ?? []).map((one) => ({
      ...one,
      manifest: fileIn(path, 'pyproject.toml'),
    })),
    ...(setupCfg?.namedFiles ?? []).map((one) => ({ ...one, manifest: fileIn(path, 'setup.cfg') })),
  ];
  const wanted: Wanted[] = [
    ...read.flatMap(
      ({ facts, file }) => facts?.requirements.map((one) => ({ ...one, file })) ?? [],
    ),
    ...(await readRequirements(repository, requirementFiles, namedFiles)),
  ];
  for (const { name, path: folder, file: listedIn, line } of wanted)
    if (name === '' && folder === null) repository.warn({ ...UNNAMED, file: listedIn, line });
  const root = workspace && workspace.path !== path ? workspace.path : null;
  const manager = root === null ? managerOf(repository, path, pyproject) : 'uv';
  const scripts =
    (manager === 'pdm' ? pyproject : manager === 'pipenv' ? pipfile : null)?.scripts ?? [];
  const name = nameOf(manifests);
  const isLocked = lockersIn(repository, root ?? path).some((tool) => tool === manager);
  const isInstallable = name !== null || manifests.hasSetupPy;
  const hasManagePy = repository.has(fileIn(path, 'manage.py'));
  const pixi = fileIn(path, 'pixi.toml');
  const usesPixi = manager === 'pip' && repository.has(pixi) && (await repository.follow(pixi));
  const elsewhere = usesPixi ? await repository.read(pixiToml, pixi) : pyproject;
  return {
    path,
    file,
    name,
    version: pyproject?.version ?? setupPy?.version ?? setupCfg?.version ?? null,
    description: pyproject?.description ?? null,
    packageManager: manager,
    workspace: root,
    ...sortOut(manifests, wanted, workspace),
    ...commandsOf({
      ...manifests,
      manager,
      isLocked,
      isInstallable,
      hasManagePy,
      elsewhere,
      wanted,
      scripts,
    }),
    scripts,
    runtimes: read.flatMap(({ facts, file }) =>
      (facts?.python ?? []).map(({ value, line }) => ({
        name: 'python',
        version: value,
        file,
        line,
      })),
    ),
    pyproject,
  };
}

export async function findPythonProjects(repository: Repository): Promise<PythonProject[]> {
  const all = await findManifests(repository);
  const workspaces = workspacesOf(
    new Map(
      all.flatMap(({ path, pyproject }) => (pyproject?.isProject ? [[path, pyproject]] : [])),
    ),
  );
  const folders = new Set(all.map(({ path }) => path));
  const projects: PythonProject[] = [];
  for (const manifests of all) {
    const project = await projectOf(repository, manifests, workspaces.get(manifests.path));
    projects.push({ ...project, dependsOn: project.dependsOn.filter((one) => folders.has(one)) });
  }
  return projects;
}
