import { pinnedVersion, satisfies } from '@codegenie/versions';
import { fileIn, folderOf, resolveIn, shellWord } from '../folders';
import type { Declared, Project, RuntimePin, Scope } from '../model';
import { linkedTo, type ProjectLink } from '../project-links';
import { gitSource } from '../origin';
import type { Repository } from '../repository';
import { cargoToml, type GitRequest } from './cargo-toml';
import { inherit, manifestAt, rootsOf, type Manifest } from './workspaces';

export type Crate = Project & {
  readonly fromGit: ReadonlyMap<Declared, GitRequest>;
  /** Its `[patch]` entries that lead to a Git repository. */
  readonly gitPatches: readonly { readonly name: string; readonly git: GitRequest }[];
  /** The crates that it takes from a folder, in this repository or not. */
  readonly links: readonly { readonly name: string; readonly scope: Scope }[];
};

type Manifests = ReadonlyMap<string, Manifest>;

/** The folder that stands in for a published crate. A patch of another version does not apply. */
function patchOf(
  { name, range }: Pick<Declared, 'name' | 'range'>,
  top: Manifest,
  manifests: Manifests,
): { folder: string | undefined } | undefined {
  const path = top.patched.get(name);
  if (path === undefined) return undefined;
  const folder = resolveIn(top.path, path);
  const version = manifests.get(folder ?? '')?.package?.version?.value;
  return satisfies('cargo', version ?? null, range) === false ? undefined : { folder };
}

function dependenciesOf(
  manifest: Manifest,
  root: Manifest | undefined,
  manifests: Manifests,
): Pick<Crate, 'dependencies' | 'dependsOn' | 'devDependsOn' | 'links' | 'fromGit'> {
  const dependencies: Declared[] = [];
  const linked: ProjectLink[] = [];
  const links: Crate['links'][number][] = [];
  const fromGit = new Map<Declared, GitRequest>();
  for (const dependency of manifest.dependencies) {
    const { label, name, range, path, git, base, scope, line, rangeFile, rangeLine } = inherit(
      dependency,
      manifest,
      root,
    );
    const local =
      path === null
        ? patchOf({ name, range }, root ?? manifest, manifests)
        : { folder: resolveIn(base, path) };
    if (local) {
      links.push({ name, scope });
      if (local.folder !== undefined && manifests.has(local.folder))
        linked.push({ path: local.folder, scope });
    } else {
      const declared = {
        name,
        range,
        version: pinnedVersion('cargo', range),
        scope,
        ...(git && { source: gitSource(git.url, git.reference ?? undefined) }),
        file: manifest.file,
        line,
        rangeAt: { file: rangeFile, line: rangeLine },
      };
      const named = label === name ? declared : { ...declared, alias: label };
      dependencies.push(named);
      if (git) fromGit.set(named, git);
    }
  }
  return { dependencies, ...linkedTo(linked), links, fromGit };
}

/** An inherited `rust-version` is cited once, at the root that states it. */
function runtimesOf({ file, package: own, workspace }: Manifest): RuntimePin[] {
  return [workspace?.rustVersion, own?.rustVersion].flatMap((field) =>
    field?.value
      ? { name: 'rust', version: field.value, isMinimum: true, file, line: field.line }
      : [],
  );
}

/** Cargo refuses to choose among several binaries. */
function startOf({ package: own, binaries }: Manifest, hasOthersInSrc: boolean): string {
  const { stated, areFound, hasDefault } = binaries;
  const main =
    stated.find(({ path }) => /^(?:\.\/)?src\/main\.rs$/.test(path ?? ''))?.name ?? own?.name;
  const hasOthers = stated.some(({ name }) => name !== main) || (areFound && hasOthersInSrc);
  const canChoose = areFound || stated.some(({ name }) => name === main);
  return hasOthers && canChoose && !hasDefault && main
    ? `cargo run --bin ${shellWord(main)}`
    : 'cargo run';
}

function commandsOf(
  repository: Repository,
  manifest: Manifest,
  top: string,
  withBinFolder: ReadonlySet<string>,
): Pick<Project, 'commands' | 'conventionalCommands'> {
  const { path, package: own, workspace } = manifest;
  const locked = repository.has(fileIn(top, 'Cargo.lock')) ? ' --locked' : '';
  // In a root that is also a package, Cargo would otherwise leave the other members out.
  const all = own && workspace && workspace.members.length > 0 ? ' --workspace' : '';
  return {
    commands: { install: `cargo fetch${locked}` },
    conventionalCommands: {
      build: `cargo build${all}`,
      test: `cargo test${all}`,
      lint: `cargo clippy${all}`,
      ...(own &&
        repository.has(fileIn(path, 'src/main.rs')) && {
          start: startOf(manifest, withBinFolder.has(path)),
        }),
    },
  };
}

export async function findCrates(repository: Repository): Promise<Crate[]> {
  const manifests = new Map<string, Manifest>();
  for (const [file, facts] of await repository.readAll(cargoToml))
    manifests.set(folderOf(file), manifestAt(file, facts));
  const roots = rootsOf(manifests);
  const withBinFolder = new Set(
    repository
      .list('**/src/bin/*.rs', '**/src/bin/*/main.rs')
      .map((file) => file.slice(0, file.lastIndexOf('src/bin/')).replace(/\/$/, '') || '.'),
  );
  return Array.from(manifests, ([path, manifest]) => {
    const root = roots.get(path);
    const version = manifest.package?.version;
    return {
      path,
      file: manifest.file,
      name: manifest.package?.name ?? null,
      version: version ? (version.value ?? root?.workspace?.version?.value ?? null) : null,
      description: manifest.package?.description ?? null,
      packageManager: 'cargo',
      workspace: root && root !== manifest ? root.path : null,
      ...dependenciesOf(manifest, root, manifests),
      ...commandsOf(repository, manifest, root?.path ?? path, withBinFolder),
      gitPatches: manifest.patches.flatMap(({ name, git }) => (git ? { name, git } : [])),
      scripts: [],
      runtimes: runtimesOf(manifest),
    };
  });
}
