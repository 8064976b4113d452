// Which package of the repository, if any, a file gets when it imports a bare name.
import { findProjects, type FileSource, type FoundProject } from '@codegenie/lockfiles';
import { packageJson, type PackageLayout } from '@codegenie/lockfiles/javascript/package-json';
import { compileGlobs } from '@codegenie/path-patterns';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { readEach } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import { foldersAround, isRelative, pathIn } from '../folders';
import { javascript } from './language';
import { OUTPUT_FOLDER } from './unbuilt';

export interface Package extends PackageLayout {
  readonly name: string | null;
  readonly folder: string;
}

/** `missing` is declared to be in the repository, but is not. */
export type Provider = { readonly folder: string } | 'outside' | 'missing' | 'undeclared';

export interface Packages {
  readonly byFolder: ReadonlyMap<string, Package>;
  /** The nearest package.json, which Node calls the scope. */
  scopeOf(file: string): Package | undefined;
  providerOf(name: string, file: string): Provider;
}

interface Installed {
  readonly project: FoundProject;
  /** The members of its workspace, by name. */
  readonly members: ReadonlyMap<string, string>;
}

/** `specifier` as a package's name and a subpath such as `.` or `./a`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const end = specifier.indexOf('/', specifier.startsWith('@') ? specifier.indexOf('/') + 1 : 0);
  return end === -1
    ? { name: specifier, subpath: '.' }
    : { name: specifier.slice(0, end), subpath: `.${specifier.slice(end)}` };
}

async function readInstalled(
  files: ProbeFiles,
  settings: readonly string[],
): Promise<Map<string, Installed>> {
  const source: FileSource = { ...files, list: (...globs) => settings.filter(compileGlobs(globs)) };
  const { projects } = await findProjects(source);
  const parents = new Map(projects.map(({ path, workspace }) => [path, workspace]));
  const workspaces = new Map<string, Map<string, string>>();
  return new Map(
    projects.map((project) => {
      let root = project.path;
      for (let above = project.workspace; above; above = parents.get(above) ?? null) root = above;
      const members = workspaces.get(root) ?? new Map<string, string>();
      workspaces.set(root, members);
      const { name, path, file } = project;
      if (name !== null && (!members.has(name) || files.roleOf(file) === 'main'))
        members.set(name, path);
      return [path, { project, members }];
    }),
  );
}

function linkedFolder(
  name: string,
  range: string,
  folder: string,
  own?: Installed,
): string | undefined {
  const target = range.slice(range.indexOf(':') + 1);
  if (!range.startsWith('workspace:') || isRelative(target))
    return target.startsWith('/') ? undefined : pathIn(folder, target);
  const aliasEnd = target.lastIndexOf('@');
  return own?.members.get(aliasEnd > 0 ? target.slice(0, aliasEnd) : name);
}

/** What one package.json asks for, by the name that it is imported under. */
function providersOf(
  { folder, dependencies }: Package,
  installed: ReadonlyMap<string, Installed>,
): Map<string, Provider> {
  const own = installed.get(folder);
  // The project knows whether a version range is met by a member, and whether its manager links it.
  const linked = new Map(
    own?.project.dependsOn.map((path) => [installed.get(path)?.project.name, path]),
  );
  return new Map(
    dependencies.map(({ name, local }): [string, Provider] => {
      if (local !== null && /\.(?:tgz|tar|gz)$/.test(local)) return [name, 'outside'];
      const target = local === null ? linked.get(name) : linkedFolder(name, local, folder, own);
      if (target === undefined)
        return [name, local?.startsWith('workspace:') ? 'missing' : 'outside'];
      if (/^\.\.(?:\/|$)/.test(target)) return [name, 'outside'];
      // A link such as `link:../cart/dist` leads to what that member builds.
      const isBuilt = !installed.has(target) && OUTPUT_FOLDER.test(posix.basename(target));
      return [
        name,
        { folder: isBuilt ? (own?.members.get(name) ?? posix.dirname(target)) : target },
      ];
    }),
  );
}

export async function readPackages(files: ProbeFiles, warnings: Diagnostic[]): Promise<Packages> {
  const settings = files.list(...javascript.settings);
  const paths = settings.filter((path) => posix.basename(path) === 'package.json');
  const problems: Diagnostic[] = [];
  const byFolder = new Map<string, Package>();
  for (const [path, { name, layout }] of await readEach(files, paths, packageJson, problems))
    byFolder.set(posix.dirname(path), { folder: posix.dirname(path), name, ...layout });
  for (const problem of problems)
    if (/^(?:main|example)$/.test(files.roleOf(problem.file ?? ''))) warnings.push(problem);
  const installed = await readInstalled(files, settings);
  const declared = new Map(
    Array.from(byFolder, ([folder, one]) => [folder, providersOf(one, installed)]),
  );

  function providerOf(name: string, file: string): Provider {
    const folders = foldersAround(file);
    const asked = folders.find((folder) => declared.get(folder)?.has(name));
    if (asked !== undefined) return declared.get(asked)?.get(name) ?? 'undeclared';
    // Members are installed at the root of their workspace, where every file in it sees them.
    for (const folder of folders) {
      const member = installed.get(installed.get(folder)?.members.get(name) ?? '')?.project;
      if (member?.workspace && files.roleOf(member.file) !== 'fixture')
        return { folder: member.path };
    }
    return 'undeclared';
  }

  return {
    byFolder,
    providerOf,
    scopeOf: (file) => byFolder.get(foldersAround(file).find((one) => byFolder.has(one)) ?? ''),
  };
}
