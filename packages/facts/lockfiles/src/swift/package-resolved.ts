import { ok } from '@codegenie/errors';
import { at, itemsOf, parseJson, textOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../format';
import type { NamedEntry } from '../named-lock';
import { gitSource } from '../origin';
import { LOCKS } from './files';
import { identityOf, nameOfId, nameOfUrl } from './names';

function entryOf(pin: Node): NamedEntry | undefined {
  const isRegistry = textOf(at(pin, 'kind')) === 'registry';
  const place = isRegistry
    ? at(pin, 'identity')
    : (at(pin, 'location') ?? at(pin, 'repositoryURL'));
  const written = textOf(place);
  if (!place || !written) return undefined;
  const name = isRegistry ? nameOfId(written) : nameOfUrl(written);
  const version = at(pin, 'state', 'version');
  return {
    name,
    id: identityOf(name),
    version: textOf(version) ?? null,
    line: place.line,
    versionLine: (version ?? place).line,
    source: isRegistry ? undefined : gitSource(written, textOf(at(pin, 'state', 'revision'))),
  };
}

export const packageResolved = textFormat<readonly NamedEntry[]>(
  'package-resolved',
  LOCKS['package-resolved'],
  (text) => {
    const parsed = parseJson(text);
    if (!parsed.ok) return parsed;
    const version = at(parsed.value, 'version');
    if (version && !/^[1-3]$/.test(textOf(version) ?? ''))
      return unknownVersion('1 to 3', version.line);
    const pins = at(parsed.value, 'pins') ?? at(parsed.value, 'object', 'pins');
    const entries = itemsOf(pins).map(entryOf);
    if (pins?.kind !== 'list' || entries.includes(undefined))
      return badShape('a list of Swift pins');
    return ok(entries.flatMap((entry) => entry ?? []));
  },
);
