import { compileGlobs } from '@codegenie/path-patterns';
import { pinnedVersion } from '@codegenie/versions';
import { fileIn, folderOf, resolveIn, upwardsFrom } from '../folders';
import type { Commands, Declared, Project } from '../model';
import { linkedTo } from '../project-links';
import type { Repository } from '../repository';
import { composerJson, type ComposerJson } from './composer-json';
import type { Link } from './links';

interface Manifest extends ComposerJson {
  readonly file: string;
  readonly folder: string;
  /** Whether one of its `path` repositories holds this manifest. */
  readonly offers: (file: string) => boolean;
}

/** Finds the project of this repository that a name means to one that asks for it. */
type FindLocal = (name: string, asker: Manifest) => Manifest | undefined;

const SCRIPTS = ['build', 'test', 'lint', 'start'];

/** A committed vendor folder holds installed packages, not projects. */
export function isOwn(repository: Repository, file: string): boolean {
  return !upwardsFrom(folderOf(file)).some(
    (folder) =>
      /(?:^|\/)vendor$/.test(folder) && repository.has(fileIn(folderOf(folder), 'composer.json')),
  );
}

function toManifest(file: string, facts: ComposerJson): Manifest {
  const folder = folderOf(file);
  const literal = folder.replace(/[\\*?[\]{}!]/g, '\\$&');
  const globs = facts.paths.flatMap((path) => resolveIn(literal, `${path}/composer.json`) ?? []);
  return { ...facts, file, folder, offers: compileGlobs(globs) };
}

function localFinder(manifests: readonly Manifest[]): FindLocal {
  const byName = new Map<string | null, Manifest[]>();
  for (const manifest of manifests) {
    const named = byName.get(manifest.name);
    if (named) named.push(manifest);
    else byName.set(manifest.name, [manifest]);
  }
  return (name, asker) =>
    asker.paths.length > 0 ? byName.get(name)?.find(({ file }) => asker.offers(file)) : undefined;
}

/** For each project, the first one that installs it from a `path` repository, however indirectly. */
function findHosts(manifests: readonly Manifest[], findLocal: FindLocal): Map<Manifest, Manifest> {
  const hosts = new Map<Manifest, Manifest>();
  for (const host of manifests) {
    const pending = [...host.requires, ...host.devRequires];
    for (const { name } of pending) {
      const guest = findLocal(name, host);
      if (!guest || guest === host || hosts.has(guest)) continue;
      hosts.set(guest, host);
      for (const link of guest.requires) pending.push(link);
    }
  }
  return hosts;
}

function commandsOf({ scripts }: Manifest): Commands {
  const names = SCRIPTS.filter((name) => scripts.some((script) => script.name === name));
  return {
    install: 'composer install',
    ...Object.fromEntries(names.map((name) => [name, `composer ${name}`])),
  };
}

/** The first that a project requires gives the command. Pest brings PHPUnit with it. */
const TOOLS = [
  { command: 'test', name: 'pestphp/pest', run: 'vendor/bin/pest' },
  { command: 'test', name: 'phpunit/phpunit', run: 'vendor/bin/phpunit' },
  { command: 'test', name: 'symfony/phpunit-bridge', run: 'vendor/bin/simple-phpunit' },
  { command: 'lint', name: 'laravel/pint', run: 'vendor/bin/pint --test' },
] as const;

function conventionalCommandsOf(repository: Repository, manifest: Manifest): Commands {
  const required = new Set([...manifest.requires, ...manifest.devRequires].map(({ name }) => name));
  const commands: { -readonly [name in keyof Commands]: string } = {};
  for (const { command, name, run } of TOOLS) if (required.has(name)) commands[command] ??= run;
  if (required.has('laravel/framework') && repository.has(fileIn(manifest.folder, 'artisan')))
    commands.start = 'php artisan serve';
  return commands;
}

/** For each project, the names that it or a project that it installs replaces or provides. */
function findSupplied(
  manifests: readonly Manifest[],
  hosts: ReadonlyMap<Manifest, Manifest>,
): Map<Manifest, Set<string>> {
  const supplied = new Map(manifests.map((manifest) => [manifest, new Set<string>()]));
  for (const manifest of manifests)
    for (const root of [manifest, hosts.get(manifest) ?? manifest])
      for (const name of [...manifest.replaces, ...manifest.provides])
        supplied.get(root)?.add(name);
  return supplied;
}

function declarationsOf(
  manifest: Manifest,
  hasLock: boolean,
  isSupplied: (name: string) => boolean,
): Declared[] {
  const replaced = new Set(manifest.replaces);
  const declare = ({ name, constraint, line }: Link, scope: 'runtime' | 'dev'): Declared => ({
    name,
    range: constraint,
    version: pinnedVersion('composer', constraint),
    scope,
    // Another project's lock takes in only what this one needs to run.
    mayBeUnlocked: isSupplied(name) || (scope === 'dev' && !hasLock),
    file: manifest.file,
    line,
  });
  // By convention `psr/log-implementation` and its like name an ability, not a package.
  return [
    ...manifest.requires.map((link) => declare(link, 'runtime')),
    ...manifest.devRequires.map((link) => declare(link, 'dev')),
  ].filter(({ name }) => !replaced.has(name) && !name.endsWith('-implementation'));
}

export async function findProjects(repository: Repository): Promise<Project[]> {
  const manifests: Manifest[] = [];
  for (const file of repository.list(...composerJson.files)) {
    const facts = isOwn(repository, file) && (await repository.read(composerJson, file));
    if (facts) manifests.push(toManifest(file, facts));
  }
  const byFolder = new Map(manifests.map((manifest) => [manifest.folder, manifest]));
  const findLocal = localFinder(manifests);
  const hosts = findHosts(manifests, findLocal);
  const supplied = findSupplied(manifests, hosts);
  return manifests.map((manifest) => {
    const { file, folder } = manifest;
    const above = upwardsFrom(folder).slice(1);
    const workspace = above.map((at) => byFolder.get(at)).find((root) => root?.offers(file));
    // Only the repositories of the project that is being installed count, not its dependencies'.
    const host = hosts.get(manifest) ?? workspace;
    const localFor = ({ name }: Declared): Manifest | undefined =>
      findLocal(name, manifest) ?? (host?.name === name ? host : host && findLocal(name, host));
    const declared = declarationsOf(
      manifest,
      repository.has(fileIn(folder, 'composer.lock')),
      (name) => [manifest, host ?? manifest].some((root) => supplied.get(root)?.has(name)),
    );
    return {
      path: folder,
      file,
      name: manifest.name,
      version: manifest.version,
      description: manifest.description,
      packageManager: 'composer',
      workspace: workspace?.folder ?? null,
      ...linkedTo(
        declared.flatMap((one) => {
          const path = localFor(one)?.folder;
          return path === undefined ? [] : { path, scope: one.scope };
        }),
      ),
      commands: commandsOf(manifest),
      conventionalCommands: conventionalCommandsOf(repository, manifest),
      scripts: manifest.scripts,
      dependencies: declared.filter((one) => !localFor(one)),
      runtimes: manifest.php.map((pin) => ({ name: 'php', ...pin, file })),
    };
  });
}
