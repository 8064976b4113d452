import { ok } from '@codegenie/errors';
import { at, entriesOf, parseJson, textOf } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../format';
import type { NamedEntry } from '../named-lock';
import { digestsOf, registrySource } from '../origin';
import { LOCKS } from './files';

/** Bazel reads the `MODULE.bazel` of every version that it weighs, and the `source.json` of those that it selects. */
const SELECTED = /\/modules\/([^/]+)\/([^/]+)\/source\.json$/;

export const bazelLock = textFormat<readonly NamedEntry[]>(
  'bazel-lock',
  LOCKS['bazel-lock'],
  (text) => {
    const parsed = parseJson(text);
    if (!parsed.ok) return parsed;
    const version = at(parsed.value, 'lockFileVersion');
    if (!version) return badShape('a Bazel lock');
    const hashes = at(parsed.value, 'registryFileHashes');
    if (hashes?.kind !== 'map') return unknownVersion('those of Bazel 7.2 and later', version.line);
    return ok(
      entriesOf(hashes).flatMap(([url, hash]): NamedEntry[] => {
        const match = SELECTED.exec(url);
        if (!match || textOf(hash) === 'not found') return [];
        const [, name = '', selected = null] = match;
        const source = registrySource(url.slice(0, match.index), ['bcr.bazel.build']);
        return [
          {
            name,
            version: selected,
            line: hash.line,
            source,
            digests: digestsOf([textOf(hash)], 'sha256'),
          },
        ];
      }),
    );
  },
);
