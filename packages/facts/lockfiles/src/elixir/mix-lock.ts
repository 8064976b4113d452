import { ok } from '@codegenie/errors';
import { badShape, textFormat } from '../format';
import type { NamedEntry } from '../named-lock';
import { digestsOf, gitSource, registrySource } from '../origin';
import { elementsOf, parseProgram, plainString } from '../script-calls';
import { argumentsIn, is, splitAt, type Token } from '../script-tree';
import { LOCKS } from './files';
import { atomOf, elixirLexer } from './terms';

/** Mix does not fetch a package's optional dependency, so that is no reason for one to be there. */
function requiredIn(list: readonly Token[] | undefined): string[] {
  return elementsOf(list).flatMap((tuple) => {
    const [app, , options] = elementsOf(tuple);
    const optional = argumentsIn(options?.[0]?.items ?? []).named.get('optional');
    return is(optional?.[0], 'word', 'true') ? [] : (atomOf(app) ?? []);
  });
}

/** `{:hex, name, version, inner checksum, tools, dependencies, repository, checksum}` or `{:git, url, commit, options}`. */
function entryOf(app: Token, tuple: readonly Token[]): NamedEntry | undefined {
  const fields = elementsOf(tuple);
  const text = (at: number): string | undefined => plainString(fields[at])?.text;
  const common = { id: app.text, line: app.line };
  const kind = atomOf(fields[0]);
  if (kind === undefined) return undefined;
  if (kind !== 'hex') {
    const url = kind === 'git' ? text(1) : undefined;
    return {
      ...common,
      name: app.text,
      version: null,
      source: url ? gitSource(url, text(2)) : undefined,
    };
  }
  const name = atomOf(fields[1]);
  const version = plainString(fields[2]);
  if (name === undefined || !version) return undefined;
  const [repository, organization] = (text(6) ?? 'hexpm').split(':');
  return {
    ...common,
    name: organization ? `${organization}/${name}` : name,
    version: version.text,
    versionLine: version.line,
    requires: requiredIn(fields[5]),
    digests: digestsOf([text(7)], 'sha256'),
    // The lock has only the name of another repository. Its address is in each user's settings.
    source: repository === 'hexpm' ? undefined : registrySource(repository, []),
  };
}

export const mixLock = textFormat<readonly NamedEntry[]>('mix-lock', LOCKS['mix-lock'], (text) => {
  const parsed = parseProgram(text, elixirLexer);
  if (!parsed.ok) return parsed;
  const [percent, map] = parsed.value.filter((token) => !is(token, 'symbol', '\n'));
  if (!is(percent, 'symbol', '%') || !map || !is(map, 'group', '{')) return badShape('a Mix lock');
  const entries: NamedEntry[] = [];
  for (const [app, , ...tuple] of splitAt(map.items, ',')) {
    const entry = app && entryOf(app, tuple);
    if (!entry) return badShape('a Mix lock', app?.line);
    entries.push(entry);
  }
  return ok(entries);
});
