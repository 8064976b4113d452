import { ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, parseJson, textOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../format';
import type { Source } from '../model';
import { archiveSource, gitSource } from '../origin';
import { versionLineOf } from '../version-line';
import { LOCKS } from './files';
import { scopeOfGroup } from './groups';
import { hashesIn, indexSource, type Entry, type PythonLock } from './lock-facts';
import { keyedRequirement } from './toml-requirements';

/** A package that names no index comes from the first. */
function sourceOf(node: Node, indexes: readonly Node[]): Source | undefined {
  const repository = textOf(at(node, 'git'));
  if (repository) return gitSource(repository, textOf(at(node, 'ref')));
  const archive = textOf(at(node, 'file') ?? at(node, 'path'));
  if (archive) return archiveSource(archive);
  const name = textOf(at(node, 'index'));
  const index = name ? indexes.find((one) => textOf(at(one, 'name')) === name) : indexes[0];
  return indexSource(textOf(at(index, 'url')));
}

export const pipfileLock = textFormat<PythonLock>('pipenv', LOCKS.pipenv, (text) => {
  const parsed = parseJson(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  if (!at(root, 'default') && !at(root, 'develop')) return badShape('a Pipenv lock');
  const spec = at(root, '_meta', 'pipfile-spec');
  if (spec && !/^[1-6]$/.test(textOf(spec) ?? '')) return unknownVersion('1 to 6', spec.line);
  const entries = entriesOf(root)
    .filter(([category]) => category !== '_meta')
    .flatMap(([category, table]) =>
      entriesOf(table).map(([written, node]): Entry => {
        const { name, version, path, line } = keyedRequirement(written, node);
        const scope = category === 'default' ? 'runtime' : scopeOfGroup(category);
        const unrecorded = { isNative: false, edges: [], extras: [] };
        return {
          name,
          version,
          line,
          versionLine: versionLineOf(node),
          isLocal: path !== null,
          scope,
          source: sourceOf(node, itemsOf(at(root, '_meta', 'sources'))),
          digests: hashesIn(at(node, 'hashes')),
          ...unrecorded,
        };
      }),
    );
  // Pipenv resolves for the machine that it runs on.
  return ok({ entries, groups: null, isPartial: true });
});
