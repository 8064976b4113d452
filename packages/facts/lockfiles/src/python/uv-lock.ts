import { ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, textOf, textsOf, type Node } from '@codegenie/parsers';
import { badShape, unknownVersion } from '../format';
import type { Source } from '../model';
import { archiveSource, gitSource } from '../origin';
import { LOCKS } from './files';
import { scopeOfGroup } from './groups';
import { hashesIn, hasNativeWheel, indexSource, packagesIn } from './lock-facts';
import type { Edge, Entry, PythonLock } from './lock-facts';
import { canonicalName } from './names';
import { tomlFormat } from './toml-requirements';

function edgesIn(list: Node | undefined): Edge[] {
  return itemsOf(list).map((item) => {
    const version = textOf(at(item, 'version'));
    return {
      name: canonicalName(textOf(at(item, 'name')) ?? ''),
      range: version === undefined ? null : `==${version}`,
      extras: textsOf(at(item, 'extra')),
    };
  });
}

function groupedEdges(table: Node | undefined): Edge[] {
  return entriesOf(table).flatMap(([, list]) => edgesIn(list));
}

function projectOf(node: Node): Entry['project'] {
  const path = ['editable', 'virtual', 'directory']
    .map((kind) => textOf(at(node, 'source', kind)))
    .find((one) => one !== undefined);
  if (path === undefined) return undefined;
  const asked = [
    ...edgesIn(at(node, 'metadata', 'requires-dist')),
    ...groupedEdges(at(node, 'metadata', 'requires-dev')),
  ];
  const groups = entriesOf(at(node, 'dev-dependencies')).map(([group, list]) => ({
    scope: scopeOfGroup(group),
    edges: edgesIn(list),
  }));
  return { path, groups, asked: asked.map(({ name }) => name) };
}

function sourceOf(source: Node | undefined): Source | undefined {
  const repository = textOf(at(source, 'git'));
  if (repository) return gitSource(repository);
  const archive = textOf(at(source, 'url') ?? at(source, 'path'));
  return archive ? archiveSource(archive) : indexSource(textOf(at(source, 'registry')));
}

function isWhole(entries: readonly Entry[]): boolean {
  const names = new Set(entries.map(({ name }) => name));
  return entries.every(({ edges, project }) =>
    [...edges, ...(project?.groups ?? []).flatMap((group) => group.edges)].every(({ name }) =>
      names.has(name),
    ),
  );
}

export const uvLock = tomlFormat<PythonLock>('uv', LOCKS.uv, (root) => {
  const version = at(root, 'version');
  if (!version) return badShape('a uv lock');
  if (textOf(version) !== '1') return unknownVersion('1', version.line);
  const entries = packagesIn(root).map(([node, identity]): Entry => {
    const project = projectOf(node);
    return {
      isLocal: project !== undefined,
      isNative: hasNativeWheel(at(node, 'wheels')),
      source: sourceOf(at(node, 'source')),
      digests: hashesIn(at(node, 'sdist'), at(node, 'wheels')),
      edges: edgesIn(at(node, 'dependencies')),
      extras: entriesOf(at(node, 'optional-dependencies')).map(([name, list]) => ({
        name,
        edges: edgesIn(list),
      })),
      scope: null,
      ...identity,
      ...(project && { project }),
    };
  });
  // A lock that was cut between two entries is still valid TOML, but refers to what it lost.
  if (entries.length === 0 || !isWhole(entries)) return badShape('a whole uv lock');
  return ok({ entries, groups: null, isPartial: at(root, 'supported-markers') !== undefined });
});
