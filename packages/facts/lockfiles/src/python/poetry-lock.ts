import { ok } from '@codegenie/errors';
import { at, booleanOf, entriesOf, oneOrMany, textOf, textsOf } from '@codegenie/parsers';
import type { Node } from '@codegenie/parsers';
import { badShape, unknownVersion } from '../format';
import { MOST_VERSIONS } from '../local-entries';
import type { Scope, Source } from '../model';
import { archiveSource, gitSource } from '../origin';
import { LOCKS } from './files';
import { scopeOfGroup } from './groups';
import { hashesIn, hasNativeWheel, indexSource, packagesIn } from './lock-facts';
import type { Edge, Entry, PythonLock } from './lock-facts';
import { canonicalName } from './names';
import { tomlFormat } from './toml-requirements';

function edgeOf(name: string, node: Node): Edge {
  return {
    name: canonicalName(name),
    range: textOf(at(node, 'version') ?? node) ?? null,
    extras: textsOf(at(node, 'extras')).map(canonicalName),
  };
}

/** The extras of a package that list each name. */
function extrasByName(table: Node | undefined): Map<string, Set<string>> {
  const byName = new Map<string, Set<string>>();
  for (const [extra, list] of entriesOf(table))
    for (const text of textsOf(list)) {
      const name = canonicalName(/^[\w.-]*/.exec(text)?.[0] ?? '');
      byName.set(name, (byName.get(name) ?? new Set<string>()).add(canonicalName(extra)));
    }
  return byName;
}

/** An optional dependency belongs to the extras that its marker names, or else to those that list it. */
function graphOf(node: Node): Pick<Entry, 'edges' | 'extras'> {
  const edges: Edge[] = [];
  const extras = new Map<string, Edge[]>();
  let listing: Map<string, Set<string>> | undefined;
  for (const [name, constraints] of entriesOf(at(node, 'dependencies')))
    for (const constraint of oneOrMany(constraints).slice(0, MOST_VERSIONS)) {
      const edge = edgeOf(name, constraint);
      let owners: string[] = [];
      if (booleanOf(at(constraint, 'optional'))) {
        const marked = (textOf(at(constraint, 'markers')) ?? '').matchAll(/extra == "([^"]*)"/g);
        listing ??= extrasByName(at(node, 'extras'));
        owners = Array.from(marked, ([, extra = '']) => canonicalName(extra));
        if (owners.length === 0) owners = [...(listing.get(edge.name) ?? [])];
      }
      if (owners.length === 0) edges.push(edge);
      for (const owner of owners) if (!extras.get(owner)?.push(edge)) extras.set(owner, [edge]);
    }
  return { edges, extras: Array.from(extras, ([name, added]) => ({ name, edges: added })) };
}

function scopeOf(node: Node): Scope | null {
  const groups = textsOf(at(node, 'groups') ?? at(node, 'category'));
  if (groups.length === 0) return null;
  if (groups.map(scopeOfGroup).includes('runtime')) return 'runtime';
  if (!groups.includes('main')) return 'dev';
  return booleanOf(at(node, 'optional')) ? 'optional' : 'runtime';
}

function sourceOf(source: Node | undefined): Source | undefined {
  const type = textOf(at(source, 'type'));
  const url = textOf(at(source, 'url'));
  if (!url) return undefined;
  if (type === 'git')
    return gitSource(url, textOf(at(source, 'resolved_reference') ?? at(source, 'reference')));
  return type === 'url' || type === 'file' ? archiveSource(url) : indexSource(url);
}

export const poetryLock = tomlFormat<PythonLock>('poetry', LOCKS.poetry, (root) => {
  // It comes last, so a lock that was cut short has none.
  const metadata = at(root, 'metadata');
  if (!metadata) return badShape('a whole Poetry lock');
  const version = at(metadata, 'lock-version');
  if (version && !/^[12]\.\d+$/.test(textOf(version) ?? ''))
    return unknownVersion('1 and 2', version.line);
  const entries = packagesIn(root).map(([node, identity]) => ({
    isLocal: textOf(at(node, 'source', 'type')) === 'directory',
    isNative: hasNativeWheel(at(node, 'files') ?? at(metadata, 'files', identity.name)),
    source: sourceOf(at(node, 'source')),
    digests: hashesIn(at(node, 'files') ?? at(metadata, 'files', identity.name)),
    scope: scopeOf(node),
    ...identity,
    ...graphOf(node),
  }));
  return ok({ entries, groups: null, isPartial: false });
});
