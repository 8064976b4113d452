import { pinnedVersion } from '@codegenie/versions';
import type { Declared } from '../model';
import { folderOf } from '../folders';
import { enter, pathIn, type Evaluated } from './evaluate';
import type { Item, MsbuildFile } from './msbuild';

/** More conditional versions than this for one package are not told apart. */
const MAX_VARIANTS = 16;

type Written = { readonly text: string; readonly file: string; readonly line: number };

export type Reference = {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  /** Several where conditions choose. */
  readonly versions: readonly Written[];
  readonly isPrivate: boolean;
  readonly isCertain: boolean;
};

type Index = { readonly versions: Map<string, Item[]>; readonly others: Item[] };
const indexes = new WeakMap<MsbuildFile, Index>();

/** Central versions serve every project below them, so they are indexed once. */
function indexOf(facts: MsbuildFile): Index {
  let index = indexes.get(facts);
  if (index) return index;
  indexes.set(facts, (index = { versions: new Map<string, Item[]>(), others: [] }));
  for (const item of facts.items) {
    const key = item.name.toLowerCase();
    if (item.kind !== 'packageversion') index.others.push(item);
    else if (!index.versions.get(key)?.push(item)) index.versions.set(key, [item]);
  }
  return index;
}

function centralVersions({ files, properties }: Evaluated, name: string): Written[] {
  let versions: Written[] = [];
  for (const { file, facts } of files) {
    for (const { action, version, conditions, versionLine: line } of indexOf(facts)
      .versions.get(name.toLowerCase())
      ?.slice(0, MAX_VARIANTS) ?? []) {
      const holds = properties.holds(conditions);
      if (holds === true && action !== 'include') versions = [];
      if (holds !== false && version !== null) versions.push({ text: version, file, line });
    }
  }
  return versions;
}

function applied(
  item: Item,
  file: string,
  isCertain: boolean,
  before: readonly Reference[],
): Reference[] {
  const { name, action, line, privateAssets } = item;
  const text = item.versionOverride ?? item.version;
  const versions = text === null ? [] : [{ text, file, line: item.versionLine }];
  const isPrivate =
    item.kind === 'globalpackagereference' || privateAssets?.toLowerCase() === 'all';
  if (action === 'include')
    return [...before, { name, file, line, versions, isPrivate, isCertain }];
  if (action === 'remove') return isCertain ? [] : before.map((one) => ({ ...one, isCertain }));
  return before.map((one) => ({
    ...one,
    versions: [...(isCertain && text !== null ? [] : one.versions), ...versions].slice(
      0,
      MAX_VARIANTS,
    ),
    isPrivate: privateAssets === null ? one.isPrivate : isPrivate,
  }));
}

/** The packages that a project refers to, and the files of the projects. */
export function referencesOf(
  project: string,
  evaluated: Evaluated,
): { packages: Reference[]; projects: string[] } {
  const { properties, files } = evaluated;
  const packages = new Map<string, Reference[]>();
  const projects = new Set<string>();
  for (const { file, facts } of files) {
    enter(properties, file);
    for (const item of indexOf(facts).others) {
      const holds = properties.holds(item.conditions);
      const name = properties.fill(item.name)?.text;
      if (holds === false || name === undefined) continue;
      if (item.kind === 'projectreference') {
        const path = pathIn(folderOf(project), name);
        if (path !== undefined && item.action === 'include') projects.add(path);
      } else if (/^[\w.-]+$/.test(name)) {
        const before = packages.get(name.toLowerCase())?.slice(0, MAX_VARIANTS) ?? [];
        packages.set(name.toLowerCase(), applied({ ...item, name }, file, holds === true, before));
      }
    }
  }
  const versioned = (one: Reference): Reference =>
    one.versions.length > 0 ? one : { ...one, versions: centralVersions(evaluated, one.name) };
  return { packages: [...packages.values()].flat().map(versioned), projects: [...projects] };
}

export function declarationsOf(
  reference: Reference,
  { properties }: Evaluated,
  isTest: boolean,
): Declared[] {
  const { name, file, line, versions, isPrivate } = reference;
  const common = { name, scope: isTest || isPrivate ? 'dev' : 'runtime', file, line } as const;
  if (versions.length === 0) return [{ ...common, range: null, version: null }];
  return versions.map(({ text, ...at }) => {
    const value = properties.fill(text, at);
    return {
      ...common,
      range: value?.text ?? text,
      rangeAt: value?.at ?? at,
      version: pinnedVersion('nuget', value?.text),
    };
  });
}
