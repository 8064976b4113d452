import { ok } from '@codegenie/errors';
import { at, entriesOf, parseJson, textOf } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../format';
import { versionLineOf } from '../version-line';
import { LOCKS } from './files';
import type { Entry, PythonLock } from './lock-facts';
import { keyedRequirement } from './toml-requirements';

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
        const scope = category === 'default' ? 'runtime' : 'dev';
        const unrecorded = { isNative: false, edges: [], extras: [] };
        return {
          name,
          version,
          line,
          versionLine: versionLineOf(node),
          isLocal: path !== null,
          scope,
          ...unrecorded,
        };
      }),
    );
  // Pipenv resolves for the machine that it runs on.
  return ok({ entries, groups: null, isPartial: true });
});
