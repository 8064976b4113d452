import { pinnedVersion } from '@codegenie/versions';
import { folderOf } from '../folders';
import type { Declared, Project } from '../model';
import type { Repository } from '../repository';
import {
  readBundle,
  readGemspecs,
  type Bundle,
  type Filed,
  type Gemspecs,
  type LocalGem,
} from './bundle';
import { conventionalCommandsOf, installOf } from './commands';
import type { Gem } from './gem';
import { gemfile } from './gemfile';

export type RubyProject = Project & {
  /** Its own, or else the one that takes it from disk. */
  readonly bundle: Bundle | undefined;
  /** The dependencies that the bundle is sure to install. */
  readonly bundled: ReadonlySet<Declared>;
};

type Wanted = Filed<Gem> & { readonly isBundled: boolean };

function gemsOf(spec: LocalGem, bundle: Bundle | undefined): Wanted[] {
  const isInstalled = bundle?.local.get(spec.name)?.spec === spec;
  return spec.gems.map((gem) => ({
    ...gem,
    file: spec.file,
    isBundled: gem.scope === 'runtime' ? isInstalled : (bundle?.developed.has(spec) ?? false),
  }));
}

function dependenciesOf(
  wanted: readonly Wanted[],
  localOf: (name: string) => { spec: LocalGem | undefined } | undefined,
): Pick<RubyProject, 'dependencies' | 'dependsOn' | 'bundled'> {
  const dependencies: Declared[] = [];
  const bundled = new Set<Declared>();
  for (const { name, range, scope, file, line, isBundled, isConditional } of wanted) {
    if (localOf(name)) continue;
    const declared = { name, range, version: pinnedVersion('gem', range), scope, file, line };
    dependencies.push(declared);
    if (isBundled && !isConditional) bundled.add(declared);
  }
  return {
    dependencies,
    bundled,
    dependsOn: wanted.flatMap(({ name }) => localOf(name)?.spec?.folder ?? []),
  };
}

function projectOf(
  repository: Repository,
  path: string,
  gemspecs: Gemspecs,
  bundle: Bundle | undefined,
): RubyProject {
  const specs = gemspecs.inFolder.get(path) ?? [];
  const [spec] = specs;
  const own = bundle && folderOf(bundle.file) === path ? bundle : undefined;
  const developed = [...(own?.developed ?? [])];
  const wanted = [
    ...(own?.gems ?? []).map((gem) => ({ ...gem, isBundled: true })),
    ...specs.flatMap((one) => gemsOf(one, bundle)),
  ];
  const found = dependenciesOf(wanted, (name) => {
    const sibling = gemspecs.find(path, name);
    return bundle?.local.get(name) ?? (sibling?.folder === path ? { spec: sibling } : undefined);
  });
  const names = new Set(
    own ? wanted.filter(({ isBundled }) => isBundled).map(({ name }) => name) : [],
  );
  return {
    path,
    file: own?.file ?? spec?.file ?? path,
    name: spec?.name ?? null,
    version: spec?.version ?? null,
    packageManager: bundle ? 'bundler' : 'gem',
    workspace: bundle && !own ? folderOf(bundle.file) : null,
    commands: own ? { install: installOf(repository, own.file) } : {},
    conventionalCommands: conventionalCommandsOf(repository, path, spec, names),
    scripts: [],
    ...found,
    dependsOn: [...found.dependsOn, ...developed.map(({ folder }) => folder)],
    runtimes: [
      ...(own?.runtimes ?? []),
      ...specs.flatMap(({ ruby, file }) =>
        ruby ? { name: 'ruby', version: ruby.text, file, line: ruby.line } : [],
      ),
    ],
    bundle,
  };
}

export async function findRubyProjects(repository: Repository): Promise<RubyProject[]> {
  const gemspecs = await readGemspecs(repository);
  // Bundler prefers gems.rb, which sorts after Gemfile.
  const gemfiles = new Map(repository.list(...gemfile.files).map((file) => [folderOf(file), file]));
  const bundles = new Map<string, Bundle>();
  for (const [folder, file] of gemfiles)
    bundles.set(folder, await readBundle(repository, file, gemspecs));
  const shallowFirst = [...bundles].sort(([a], [b]) => a.length - b.length);
  for (const [, bundle] of shallowFirst)
    for (const { spec } of bundle.local.values())
      if (spec && !bundles.has(spec.folder)) bundles.set(spec.folder, bundle);
  return Array.from(new Set([...gemfiles.keys(), ...gemspecs.inFolder.keys()]), (path) =>
    projectOf(repository, path, gemspecs, bundles.get(path)),
  );
}
