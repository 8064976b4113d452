import { folderOf, resolveIn, upwardsFrom } from '../folders';
import type { RuntimePin, Scope } from '../model';
import type { Repository } from '../repository';
import type { Gem } from './gem';
import { gemfile } from './gemfile';
import { gemspec, type Gemspec } from './gemspec';

const MAX_GEMFILES = 64;

type Context = Pick<Gem, 'scope' | 'isConditional'>;

export type Filed<Facts> = Facts & { readonly file: string };
export type LocalGem = Filed<Gemspec> & { readonly name: string; readonly folder: string };

export interface Gemspecs {
  readonly inFolder: ReadonlyMap<string, readonly LocalGem[]>;
  /** By folder and name. Bundler looks for a path's gems up to two folders down. */
  find(folder: string, name: string): LocalGem | undefined;
}

/** A Gemfile with those that it evaluates. */
export interface Bundle {
  readonly file: string;
  readonly gems: Filed<Gem>[];
  /** The gems that it takes from disk, with the gemspec where that is in the repository. */
  readonly local: Map<string, { readonly scope: Scope; readonly spec: LocalGem | undefined }>;
  /** Those of its `gemspec` lines, whose development dependencies it installs too. */
  readonly developed: Set<LocalGem>;
  readonly runtimes: RuntimePin[];
}

export async function readGemspecs(repository: Repository): Promise<Gemspecs> {
  const inFolder = new Map<string, LocalGem[]>();
  const reachable = new Map<string, LocalGem>();
  for (const [file, facts] of await repository.readAll(gemspec)) {
    const name = facts.name ?? file.slice(file.lastIndexOf('/') + 1, -'.gemspec'.length);
    const gem = { ...facts, file, name, folder: folderOf(file) };
    if (!inFolder.get(gem.folder)?.push(gem)) inFolder.set(gem.folder, [gem]);
    for (const above of upwardsFrom(gem.folder).slice(0, 3))
      if (above === gem.folder || !reachable.has(`${above}\0${name}`))
        reachable.set(`${above}\0${name}`, gem);
  }
  return { inFolder, find: (folder, name) => reachable.get(`${folder}\0${name}`) };
}

/** What a gem on disk needs is also taken from disk, if the same path holds it. */
function addLocal(
  bundle: Bundle,
  gemspecs: Gemspecs,
  folder: string,
  first: string,
  scope: Scope,
): void {
  const names = new Set([first]);
  for (const name of names) {
    const spec = gemspecs.find(folder, name);
    const known = bundle.local.get(name);
    if (
      (!spec && name !== first) ||
      (known && (known.scope === 'runtime' || known.scope === scope))
    )
      continue;
    bundle.local.set(name, { scope, spec });
    for (const gem of spec?.gems ?? []) if (gem.scope === 'runtime') names.add(gem.name);
  }
}

export async function readBundle(
  repository: Repository,
  main: string,
  gemspecs: Gemspecs,
): Promise<Bundle> {
  const bundle: Bundle = {
    file: main,
    gems: [],
    local: new Map(),
    developed: new Set(),
    runtimes: [],
  };
  const files = new Map<string, Context>([[main, { scope: 'runtime', isConditional: false }]]);
  for (const [file, outer] of files) {
    const facts = await repository.read(gemfile, file);
    if (!facts) continue;
    const at = (path: string): string => resolveIn(folderOf(file), path) ?? '';
    const within = (inner: Context): Context => ({
      scope: inner.scope === 'runtime' ? outer.scope : inner.scope,
      isConditional: inner.isConditional || outer.isConditional,
    });
    for (const { path, ...gem } of facts.gems) {
      bundle.gems.push({ ...gem, ...within(gem), file });
      if (path !== null) addLocal(bundle, gemspecs, at(path), gem.name, within(gem).scope);
    }
    for (const { path, name, scope } of facts.gemspecs) {
      for (const spec of gemspecs.inFolder
        .get(at(path))
        ?.filter((one) => (name ?? one.name) === one.name) ?? []) {
        bundle.developed.add(spec);
        addLocal(bundle, gemspecs, spec.folder, spec.name, scope);
      }
    }
    if (facts.ruby)
      bundle.runtimes.push({ name: 'ruby', version: facts.ruby.text, file, line: facts.ruby.line });
    for (const one of facts.included) {
      const next = at(one.path);
      if (
        next !== '' &&
        !files.has(next) &&
        files.size < MAX_GEMFILES &&
        (await repository.follow(next))
      )
        files.set(next, within(one));
    }
  }
  return bundle;
}
