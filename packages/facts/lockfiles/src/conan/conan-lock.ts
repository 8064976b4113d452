import { ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, parseJson, textOf, textsOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../format';
import type { NamedEntry } from '../named-lock';
import { digestsOf } from '../origin';
import { LOCKS } from './files';
import { parseReference } from './reference';

/** A recipe's revision is the MD5 of the list of its files, unless it is a commit. */
function entryOf(node: Node): NamedEntry | undefined {
  const reference = parseReference(textOf(node) ?? '');
  if (!reference) return undefined;
  const digests = digestsOf([reference.revision], 'md5');
  return { name: reference.name, version: reference.range, line: node.line, digests };
}

/** Conan 2 lists references, with no graph. */
function listedIn(root: Node): (NamedEntry | undefined)[] {
  return ['requires', 'build_requires', 'python_requires'].flatMap((section) =>
    itemsOf(at(root, section))
      .map(entryOf)
      .map((entry) =>
        entry && section !== 'requires' ? { ...entry, statedScope: 'dev' as const } : entry,
      ),
  );
}

/** Conan 1 has a graph, in which the project itself is the node with a `path`. */
function graphIn(nodes: Node | undefined): (NamedEntry | undefined)[] {
  const nameOf = (id: string): string =>
    parseReference(textOf(at(nodes, id, 'ref')) ?? '')?.name ?? '';
  return entriesOf(nodes).flatMap(([, node]) => {
    const ref = at(node, 'ref');
    if (!ref || at(node, 'path')) return [];
    const entry = entryOf(ref);
    return [entry && { ...entry, requires: textsOf(at(node, 'requires')).map(nameOf) }];
  });
}

export const conanLock = textFormat<readonly NamedEntry[]>(
  'conan-lock',
  LOCKS['conan-lock'],
  (text) => {
    const parsed = parseJson(text);
    if (!parsed.ok) return parsed;
    const root = parsed.value;
    const version = at(root, 'version');
    if (!version) return badShape('a Conan lock');
    if (!/^0\.[45]$/.test(textOf(version) ?? ''))
      return unknownVersion('0.4 and 0.5', version.line);
    const entries = [...listedIn(root), ...graphIn(at(root, 'graph_lock', 'nodes'))];
    return entries.includes(undefined)
      ? badShape('a Conan lock')
      : ok(entries.flatMap((entry) => entry ?? []));
  },
);
