import { ok } from '@codegenie/errors';
import {
  at,
  booleanOf,
  entriesOf,
  itemsOf,
  parseJson,
  textOf,
  type Node,
} from '@codegenie/parsers';
import { badShape, textFormat } from '../format';
import type { Manifest, Request } from '../manifest';
import type { Scope } from '../model';
import { MANIFESTS } from './files';

function versionOf(node: Node): string | null {
  const keys = ['version', 'version-semver', 'version-date', 'version-string'];
  return keys.map((key) => textOf(at(node, key))).find(Boolean) ?? null;
}

/** An item of a list is a name, or an object with one. */
function nameOf(item: Node): string {
  return textOf(at(item, 'name') ?? item) ?? '';
}

export const vcpkgJson = textFormat<Manifest>('vcpkg-json', MANIFESTS['vcpkg-json'], (text) => {
  const parsed = parseJson(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  if (root.kind !== 'map') return badShape('a JSON object', root.line);
  const name = textOf(at(root, 'name')) ?? null;
  // The port's own revision, after `#`, is no part of the library's version.
  const overrides = new Map(
    itemsOf(at(root, 'overrides')).map((item) => [nameOf(item), versionOf(item)?.split('#')[0]]),
  );
  const defaults = new Set(itemsOf(at(root, 'default-features')).map(nameOf));
  const requestsIn = (owner: Node, scope: Scope): Request[] =>
    itemsOf(at(owner, 'dependencies')).map((item) => ({
      name: nameOf(item),
      range: textOf(at(item, 'version>=')) ?? null,
      rangeLine: at(item, 'version>=')?.line,
      version: overrides.get(nameOf(item)) ?? null,
      scope: booleanOf(at(item, 'host')) ? 'dev' : scope,
      line: (at(item, 'name') ?? item).line,
    }));
  const ofFeatures = entriesOf(at(root, 'features')).flatMap(([feature, node]) => {
    const unasked = /test|bench|^docs?$/.test(feature) ? 'dev' : 'optional';
    return requestsIn(node, defaults.has(feature) ? 'runtime' : unasked);
  });
  const requests = [...requestsIn(root, 'runtime'), ...ofFeatures].filter(
    (one) => one.name !== '' && one.name !== name,
  );
  return ok({ name, version: versionOf(root), requests });
});
