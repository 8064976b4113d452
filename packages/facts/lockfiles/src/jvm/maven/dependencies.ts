import { pinnedVersion } from '@codegenie/versions';
import { folderOf } from '../../folders';
import type { Declared, Foundation, Scope } from '../../model';
import { linkedTo, type ProjectLink } from '../../project-links';
import type { Value } from '../../placeholders';
import { expand, nameOf } from '../project';
import type { Module, PomFile } from './inheritance';
import type { PomDependency } from './pom';
import type { Reactor } from './reactor';

const MAX_BOMS = 64;
const MAX_NAMESAKES = 256;
const IMPORTS = '<import>';
const COMPUTED = '<computed>';

/** An entry, the file that holds it, and the module whose properties fill it in. */
type Entry = PomDependency & { readonly file: string; readonly module: Module };

const indexes = new WeakMap<PomFile, Map<string, PomDependency[]>>();

/** A parent's managed entries serve all its children, so they are indexed once. */
function managedIn(pom: PomFile, key: string): readonly PomDependency[] {
  let index = indexes.get(pom);
  if (!index) {
    indexes.set(pom, (index = new Map<string, PomDependency[]>()));
    for (const one of pom.managed) {
      const artifact = one.artifact?.includes('$') === false ? one.artifact : COMPUTED;
      const under = one.scope === 'import' ? IMPORTS : artifact;
      if (!index.get(under)?.push(one)) index.set(under, [one]);
    }
  }
  return index.get(key) ?? [];
}

function entriesOf(module: Module, pick: (pom: PomFile) => readonly PomDependency[]): Entry[] {
  return module.lineage.flatMap((pom) =>
    pick(pom).map((one) => ({ ...one, file: pom.file, module })),
  );
}

function entryName({ module, group, artifact }: Entry): string | null {
  return nameOf(module.fill(group), module.fill(artifact));
}

function versionOf({ version, file, versionLine: line, module }: Entry): Value | undefined {
  return version === null
    ? undefined
    : expand({ text: version, at: { file, line } }, module.lookup);
}

/** Gives the entry that manages another: its own or an inherited one first, then its imported BOMs'. */
function managementOf(
  module: Module,
  reactor: Reactor,
): (name: string, entry: Entry) => Entry | undefined {
  const sources = new Set<Module>();
  // What a BOM imports is part of it, and so comes before the next BOM.
  function add(source: Module): void {
    sources.add(source);
    for (const entry of entriesOf(source, (pom) => managedIn(pom, IMPORTS))) {
      const bom = reactor.find(source, entryName(entry) ?? '', versionOf(entry)?.text);
      if (bom && !sources.has(bom) && sources.size < MAX_BOMS) add(bom);
    }
  }
  add(module);
  const layers = Array.from(sources, (source) => {
    const computed = entriesOf(source, (pom) => managedIn(pom, COMPUTED)).reverse();
    const keyed = computed.map((one) => [`${entryName(one) ?? ''}:${one.variant}`, one] as const);
    return { source, computed: new Map(keyed) };
  });
  return (name, { variant }) => {
    const artifact = name.slice(name.indexOf(':') + 1);
    for (const { source, computed } of layers) {
      const found =
        entriesOf(source, (pom) => managedIn(pom, artifact).slice(0, MAX_NAMESAKES)).find(
          (one) => one.variant === variant && entryName(one) === name,
        ) ?? computed.get(`${name}:${variant}`);
      if (found) return found;
    }
    return undefined;
  };
}

function scopeOf(entry: Entry, managed: Entry | undefined): Scope {
  const scope = entry.module.fill(entry.scope) ?? managed?.module.fill(managed.scope);
  if (scope === 'test') return 'dev';
  return entry.isOptional ? 'optional' : 'runtime';
}

/** Its own parent and the BOMs that it imports, unless they are modules of this repository. */
export function foundationsOf(module: Module, reactor: Reactor): Foundation[] {
  const { pom, lineage, fill, lookup } = module;
  const parent = lineage.length === 1 && pom.parent ? [pom.parent] : [];
  return [...parent, ...managedIn(pom, IMPORTS)].flatMap(({ group, artifact, version, line }) => {
    const name = nameOf(fill(group), fill(artifact));
    if (name === null || version === null) return [];
    const { text = version, at = { file: pom.file, line } } =
      expand({ text: version }, lookup) ?? {};
    return reactor.find(module, name, text) ? [] : { name, version: text, ...at };
  });
}

export function dependenciesOf(
  module: Module,
  reactor: Reactor,
): { dependencies: Declared[] } & ReturnType<typeof linkedTo> {
  const dependencies: Declared[] = [];
  const linked: ProjectLink[] = [];
  const managerOf = managementOf(module, reactor);
  const declaredIn = new Map<string, string>();
  for (const entry of entriesOf(module, (pom) => pom.dependencies)) {
    const name = entryName(entry);
    const { file, line } = entry;
    const key = `${name ?? ''}:${entry.variant}`;
    if (name === null || (declaredIn.get(key) ?? file) !== file) continue;
    declaredIn.set(key, file);
    const managed = managerOf(name, entry);
    const versioned = entry.version === null && managed ? managed : entry;
    const value = versionOf(versioned);
    const sibling = reactor.find(module, name, value?.text);
    if (sibling) linked.push({ path: folderOf(sibling.pom.file), scope: scopeOf(entry, managed) });
    else
      dependencies.push({
        name,
        range: value?.text ?? versioned.version,
        rangeAt: value?.at ?? { file: versioned.file, line: versioned.versionLine },
        version: pinnedVersion('maven', value?.text),
        scope: scopeOf(entry, managed),
        file,
        line,
      });
  }
  return { dependencies, ...linkedTo(linked) };
}
