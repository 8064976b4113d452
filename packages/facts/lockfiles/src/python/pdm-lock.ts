import { ok } from '@codegenie/errors';
import { at, itemsOf, textOf, textsOf, type Node } from '@codegenie/parsers';
import { badShape, unknownVersion } from '../format';
import type { Scope, Source } from '../model';
import { archiveSource, gitSource } from '../origin';
import { LOCKS } from './files';
import { hashesIn, hasNativeWheel, packagesIn } from './lock-facts';
import type { Edge, Entry, NamedEdges, PythonLock } from './lock-facts';
import { canonicalName } from './names';
import { locate } from './requirement';
import { requirementsIn, tomlFormat } from './toml-requirements';

function edgesOf(node: Node): Edge[] {
  return requirementsIn(at(node, 'dependencies')).map(({ name, range, extras }) => ({
    name,
    range,
    extras,
  }));
}

function scopeOf(node: Node): Scope | null {
  // The lock does not say whether another group is an extra or for development.
  return textsOf(at(node, 'groups')).includes('default') ? 'runtime' : null;
}

function isLocal(node: Node): boolean {
  const location = textOf(at(node, 'path') ?? at(node, 'url'));
  return location !== undefined && locate(location).path !== null;
}

function sourceOf(node: Node): Source | undefined {
  const repository = textOf(at(node, 'git'));
  if (repository) return gitSource(repository, textOf(at(node, 'revision') ?? at(node, 'ref')));
  const archive = textOf(at(node, 'url') ?? at(node, 'path'));
  return archive ? archiveSource(archive) : undefined;
}

/** PDM lists a package once by itself, and once more for each set of extras that is asked of it. */
function entriesIn(root: Node): Entry[] {
  const entries = new Map<string, Entry & { extras: NamedEdges[] }>();
  for (const [node, identity] of packagesIn(root)) {
    const key = `${identity.name} ${identity.version ?? ''}`;
    const extras = textsOf(at(node, 'extras')).map(canonicalName).sort().join();
    const entry = entries.get(key) ?? {
      ...identity,
      isLocal: isLocal(node),
      isNative: hasNativeWheel(at(node, 'files') ?? at(root, 'metadata', 'files', key)),
      source: sourceOf(node),
      digests: hashesIn(at(node, 'files') ?? at(root, 'metadata', 'files', key)),
      edges: [],
      extras: [],
      scope: scopeOf(node),
    };
    if (extras) entry.extras.push({ name: extras, edges: edgesOf(node) });
    entries.set(key, extras ? entry : { ...entry, edges: edgesOf(node) });
  }
  return [...entries.values()];
}

export const pdmLock = tomlFormat<PythonLock>('pdm', LOCKS.pdm, (root) => {
  const version = at(root, 'metadata', 'lock_version');
  if (!version) return badShape('a PDM lock');
  if (!/^[2-4](\.|$)/.test(textOf(version) ?? '')) return unknownVersion('2 to 4', version.line);
  const groups = at(root, 'metadata', 'groups');
  return ok({
    entries: entriesIn(root),
    groups: groups ? textsOf(groups).map(canonicalName) : null,
    isPartial:
      textOf(at(root, 'metadata', 'cross_platform')) === 'false' ||
      itemsOf(at(root, 'metadata', 'targets')).some((target) => at(target, 'platform')),
  });
});
