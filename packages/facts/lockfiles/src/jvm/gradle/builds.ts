import { fileIn, folderOf, relativeTo, resolveIn, upwardsFrom } from '../../folders';
import type { Lookup } from '../../placeholders';
import type { Repository } from '../../repository';
import { gradleCatalog } from './catalog';
import { gradleScript } from './script';
import { gradleSettings, type Settings } from './settings';

type CatalogValue = NonNullable<ReturnType<Lookup>>;

export interface Member {
  /** Its project path, such as `:core:data`. The root's is `:`. */
  readonly id: string;
  readonly name: string | null;
  readonly folder: string;
  readonly script: string | undefined;
}

/** A root project and those that its settings include. */
export interface Build {
  readonly folder: string;
  readonly settingsFile: string | undefined;
  readonly members: Map<string, Member>;
  /** By accessor, such as `libs.core`. */
  readonly catalog: ReadonlyMap<string, CatalogValue>;
  readonly bundles: ReadonlyMap<string, readonly string[]>;
  /** `buildSrc` and the builds that it includes, where its own plugins may be. */
  readonly logicFolders: readonly string[];
}

function scriptIn(repository: Repository, folder: string): string | undefined {
  return ['build.gradle', 'build.gradle.kts']
    .map((name) => fileIn(folder, name))
    .find((one) => repository.has(one));
}

/** Large builds often name each script after its folder. */
async function namedScriptIn(repository: Repository, folder: string): Promise<string | undefined> {
  for (const extension of ['gradle', 'gradle.kts']) {
    const file = fileIn(folder, `${folder.slice(folder.lastIndexOf('/') + 1)}.${extension}`);
    if (await repository.follow(file)) return file;
  }
  return undefined;
}

async function membersOf(
  repository: Repository,
  root: string,
  settings?: Settings,
): Promise<Build['members']> {
  const moved = new Map(settings?.moved.map(({ project, folder }) => [project, folder]));
  const renamed = new Map(settings?.renamed.map(({ project, name }) => [project, name]));
  const members = new Map<string, Member>();
  members.set(':', {
    id: ':',
    name: settings?.name ?? null,
    folder: root,
    script: scriptIn(repository, root),
  });
  for (const path of new Set(settings?.included)) {
    const parts = path.split(':').filter((part) => part !== '');
    const folder = resolveIn(root, moved.get(path) ?? parts.join('/'));
    if (folder === undefined || folder === root) continue;
    const name = renamed.get(path) ?? parts.at(-1) ?? '';
    const id = ['', ...parts.slice(0, -1), name].join(':');
    const script = scriptIn(repository, folder) ?? (await namedScriptIn(repository, folder));
    members.set(id, { id, name, folder, script });
  }
  return members;
}

async function buildAt(
  repository: Repository,
  folder: string,
  settingsFile?: string,
  settings?: Settings,
): Promise<Build> {
  const catalog = new Map<string, CatalogValue>();
  const bundles = new Map<string, string[]>();
  for (const { name, path } of [
    { name: 'libs', path: 'gradle/libs.versions.toml' },
    ...(settings?.catalogs ?? []),
  ]) {
    const file = resolveIn(folder, path);
    if (file === undefined || !(await repository.follow(file))) continue;
    const facts = await repository.read(gradleCatalog, file);
    for (const { text, line, versionLine, ...one } of facts?.values ?? [])
      catalog.set(`${name}.${one.name}`, {
        text,
        at: { file, line },
        versionAt: { file, line: versionLine },
      });
    for (const one of facts?.bundles ?? [])
      bundles.set(
        `${name}.${one.name}`,
        one.members.map((member) => `${name}.${member}`),
      );
  }
  if (settings && settingsFile !== undefined) {
    for (const { name, text, line } of settings.written.values)
      catalog.set(name, { text, at: { file: settingsFile, line } });
    for (const { name, members } of settings.written.bundles) bundles.set(name, [...members]);
  }
  return {
    folder,
    logicFolders: ['buildSrc', ...(settings?.includedBuilds ?? [])].flatMap(
      (path) => resolveIn(folder, path) ?? [],
    ),
    settingsFile,
    catalog,
    bundles,
    members: await membersOf(repository, folder, settings),
  };
}

/** A script that no settings name joins the build above it if that may include it, and else stands alone. */
export async function findBuilds(repository: Repository): Promise<Build[]> {
  const builds = new Map<string, { build: Build; named: ReadonlySet<string>; isOpen: boolean }>();
  const claimed = new Set<string>();
  for (const file of repository.list(...gradleSettings.files)) {
    if (builds.has(folderOf(file))) continue;
    const settings = await repository.read(gradleSettings, file);
    const build = await buildAt(repository, folderOf(file), file, settings);
    const folders = Array.from(build.members.values(), ({ folder }) => folder);
    for (const folder of folders) claimed.add(folder);
    // Including `:a:b` includes `:a` too.
    const named = new Set(folders.flatMap(upwardsFrom));
    builds.set(build.folder, { build, named, isOpen: settings?.hasComputedIncludes ?? true });
  }
  const alone: Build[] = [];
  for (const folder of new Set(repository.list(...gradleScript.files).map(folderOf))) {
    if (claimed.has(folder)) continue;
    const above = upwardsFrom(folder).flatMap((one) => builds.get(one) ?? [])[0];
    const parts = relativeTo(above?.build.folder ?? '.', folder).split('/');
    if (above && (above.isOpen || above.named.has(folder)) && !parts.includes('buildSrc')) {
      const id = `:${parts.join(':')}`;
      const script = scriptIn(repository, folder);
      above.build.members.set(id, { id, name: parts.at(-1) ?? null, folder, script });
    } else alone.push(await buildAt(repository, folder));
  }
  return [...Array.from(builds.values(), ({ build }) => build), ...alone];
}
