import { fileIn, folderOf, upwardsFrom } from '../folders';
import type { Marker, Project } from '../model';
import { linkedTo } from '../project-links';
import type { Repository } from '../repository';
import { meaningOf, type Member } from './declarations';
import { scriptCommands } from './managers';
import { packageJson, type Dependency, type PackageJson } from './package-json';
import { pnpmWorkspace } from './settings';
import { parentOf, readWorkspace, rootOf, type Workspace } from './workspaces';

export type JavaScriptProject = Project & {
  /** The folder whose install takes it in. */
  readonly installedFrom: string;
  /** Every dependency as written, by the name that it is installed under. */
  readonly written: ReadonlyMap<string, Dependency>;
  /** Those that point into the repository. */
  readonly links: readonly Dependency[];
};

interface Placed {
  readonly manifest: PackageJson;
  readonly own: Workspace;
  readonly root: Workspace;
}

interface Layout {
  readonly repository: Repository;
  readonly workspaces: ReadonlyMap<string, Workspace>;
  readonly placed: ReadonlyMap<string, Placed>;
  readonly members: ReadonlyMap<Workspace, ReadonlyMap<string, Member>>;
}

const MONOREPO_TOOLS = [
  ['lerna.json', 'lerna'],
  ['nx.json', 'nx'],
  ['turbo.json', 'turborepo'],
  ['turbo.jsonc', 'turborepo'],
] as const;

/** A committed node_modules holds installed packages, not projects. */
export function isOwn(file: string): boolean {
  return !/(?:^|\/)node_modules\//.test(file);
}

/** Many a package.json only tells Node how to load the files beside it. */
function isProject({ name, scripts, dependencies }: PackageJson, own: Workspace): boolean {
  return name !== null || scripts.length > 0 || dependencies.length > 0 || own.lists !== undefined;
}

function markersIn(repository: Repository, folder: string): Marker[] {
  return MONOREPO_TOOLS.flatMap(([marker, name]) => {
    const file = fileIn(folder, marker);
    return repository.has(file) ? { name, kind: 'monorepo', file, line: 1 } : [];
  });
}

function installCommand({ folder, manager }: Workspace, repository: Repository): string {
  const hasWorkspaceFile = (at: string): boolean =>
    repository.has(fileIn(at, 'pnpm-workspace.yaml'));
  // Below a workspace that does not list the folder, pnpm would install that workspace instead.
  const isStray =
    manager.name === 'pnpm' &&
    !hasWorkspaceFile(folder) &&
    upwardsFrom(folder).some(hasWorkspaceFile);
  return isStray ? `${manager.install} --ignore-workspace` : manager.install;
}

/** A member with a lock of its own is installed by itself where the root has none. */
function installerOf({ own, root }: Placed): Workspace {
  const isApart = own.manager.locks.length > 0 && root.manager.locks.length === 0;
  if (isApart) return own;
  return root.installsMembers ? root : own;
}

function toProject(placed: Placed, layout: Layout): JavaScriptProject {
  const { manifest, own, root } = placed;
  const { folder } = own;
  const file = fileIn(folder, 'package.json');
  const isLoose = own === root && !own.lists && own.manager.locks.length === 0;
  const around = { folder, root, isLoose, members: layout.members.get(root) ?? new Map() };
  const meanings = manifest.dependencies.map((dependency) => meaningOf(dependency, around));
  const installer = installerOf(placed);
  return {
    path: folder,
    file,
    name: manifest.name,
    version: manifest.version,
    description: manifest.description,
    packageManager: installer.manager.name,
    ...(manifest.packageManager?.version && { managerPin: { ...manifest.packageManager, file } }),
    workspace: parentOf(folder, layout.workspaces)?.folder ?? null,
    ...linkedTo(
      meanings.flatMap((meaning, at) =>
        meaning.kind === 'link' && meaning.folder && layout.placed.has(meaning.folder)
          ? { path: meaning.folder, scope: manifest.dependencies[at]?.scope }
          : [],
      ),
    ),
    commands: {
      install:
        installer === root ? installCommand(root, layout.repository) : installer.manager.install,
      ...scriptCommands(installer.manager.name, manifest.scripts),
    },
    scripts: manifest.scripts,
    dependencies: meanings.flatMap((meaning) => (meaning.kind === 'link' ? [] : meaning.declared)),
    runtimes: manifest.runtimes.map((pin) => ({ ...pin, file })),
    markers: markersIn(layout.repository, folder),
    installedFrom: installer.folder,
    written: new Map(manifest.dependencies.map((dependency) => [dependency.key, dependency])),
    links: manifest.dependencies.filter((_, index) => meanings[index]?.kind === 'link'),
  };
}

function membersByRoot(placed: Iterable<Placed>): Layout['members'] {
  const members = new Map<Workspace, Map<string, Member>>();
  for (const { manifest, own, root } of placed) {
    const named = members.get(root) ?? new Map<string, Member>();
    members.set(root, named);
    if (manifest.name !== null && !named.has(manifest.name))
      named.set(manifest.name, { folder: own.folder, version: manifest.version });
  }
  return members;
}

export async function readManifest(
  repository: Repository,
  folder: string,
): Promise<PackageJson | undefined> {
  const file = fileIn(folder, 'package.json');
  return repository.has(file) ? repository.read(packageJson, file) : undefined;
}

export async function findProjects(repository: Repository): Promise<JavaScriptProject[]> {
  const files = repository.list(...packageJson.files, ...pnpmWorkspace.files).filter(isOwn);
  const workspaces = new Map<string, Workspace>();
  const found: Omit<Placed, 'root'>[] = [];
  for (const folder of new Set(files.map(folderOf))) {
    const manifest = await readManifest(repository, folder);
    const own = await readWorkspace(repository, folder, manifest);
    workspaces.set(folder, own);
    if (manifest && isProject(manifest, own)) found.push({ manifest, own });
  }
  const all = found.map((one) => ({ ...one, root: rootOf(one.own, workspaces) }));
  const placed = new Map(all.map((one) => [one.own.folder, one]));
  const layout = { repository, workspaces, placed, members: membersByRoot(all) };
  return all.map((one) => toProject(one, layout));
}
