import { err, ok } from '@codegenie/errors';
import { at, keysOf, oneOrMany, parseToml, textOf, textsOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../format';
import { LOCKS } from './files';

export type LockedCrate = {
  readonly name: string;
  readonly version: string;
  readonly line: number;
  readonly isLocal: boolean;
  readonly dependsOn: readonly number[];
};

/** An entry is referred to by its name, with as much of its version and source as tells it from the others. */
function referencesTo(entries: readonly Node[]): Map<string, number> {
  const references = new Map<string, number>();
  for (const [index, entry] of entries.entries()) {
    const [name = '', version = '', source] = ['name', 'version', 'source'].map((key) =>
      textOf(at(entry, key)),
    );
    const short = `${name} ${version}`;
    references.set(name, index);
    if (source === undefined || !references.has(short)) references.set(short, index);
    if (source === undefined) continue;
    references.set(`${short} (${source})`, index);
    references.set(`${short} (${source.split('#')[0] ?? ''})`, index);
  }
  return references;
}

export const cargoLock = textFormat<readonly LockedCrate[]>('cargo', LOCKS.cargo, (text) => {
  const parsed = parseToml(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  if (keysOf(root).length === 0) return err({ code: 'EMPTY_FILE', message: 'the file is empty' });
  // Versions 1 and 2 do not name themselves.
  const version = at(root, 'version');
  if (version && !/^[1-4]$/.test(textOf(version) ?? ''))
    return unknownVersion('1 to 4', version.line);
  const entries = [...oneOrMany(at(root, 'root')), ...oneOrMany(at(root, 'package'))];
  if (entries.length === 0) return badShape('a Cargo lock: it lists no package');
  const references = referencesTo(entries);
  const crates: LockedCrate[] = [];
  for (const entry of entries) {
    const [name, locked] = [at(entry, 'name'), textOf(at(entry, 'version'))];
    const needs = textsOf(at(entry, 'dependencies'));
    const dependsOn = needs.flatMap((reference) => references.get(reference) ?? []);
    // A lock that was cut between two entries is still valid TOML, but refers to what it lost.
    if (!name || locked === undefined || dependsOn.length < needs.length)
      return badShape('a whole Cargo lock', entry.line);
    const isLocal = !at(entry, 'source');
    crates.push({ name: textOf(name) ?? '', version: locked, line: name.line, isLocal, dependsOn });
  }
  return ok(crates);
});
