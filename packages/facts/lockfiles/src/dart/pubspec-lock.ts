import { ok } from '@codegenie/errors';
import { at, entriesOf, parseYaml, textOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat } from '../format';
import type { NamedEntry } from '../named-lock';
import { digestsOf, gitSource, registrySource } from '../origin';
import { versionLineOf } from '../version-line';
import { LOCKS } from './files';
import { PUBLIC_HOSTS } from './pubspec';

function entryOf([name, node]: [string, Node]): NamedEntry {
  const described = (key: string): string | undefined => textOf(at(node, 'description', key));
  const kind = textOf(at(node, 'source'));
  const need = textOf(at(node, 'dependency'));
  const url = described('url');
  const isDirect = need === 'direct main' || need === 'direct dev';
  return {
    name,
    version: textOf(at(node, 'version')) ?? null,
    line: node.line,
    versionLine: versionLineOf(node),
    isLocal: kind === 'path' || kind === 'sdk',
    isDirect,
    ...(isDirect && { statedScope: need === 'direct dev' ? 'dev' : 'runtime' }),
    source:
      kind === 'git' && url
        ? gitSource(url, described('resolved-ref'))
        : registrySource(url, PUBLIC_HOSTS),
    digests: digestsOf([described('sha256')], 'sha256'),
  };
}

export const pubspecLock = textFormat<readonly NamedEntry[]>(
  'pubspec-lock',
  LOCKS['pubspec-lock'],
  (text) => {
    const parsed = parseYaml(text);
    if (!parsed.ok) return parsed;
    const packages = at(parsed.value, 'packages');
    // pub writes `sdks` last, so a lock without it was cut short.
    const hasEnd = at(parsed.value, 'sdks') ?? at(parsed.value, 'sdk');
    if (packages?.kind !== 'map' || !hasEnd) return badShape('a whole pub lock');
    return ok(entriesOf(packages).map(entryOf));
  },
);
