import { ok } from '@codegenie/errors';
import { at, entriesOf, keysOf, numberOf, parseJson, textOf, type Node } from '@codegenie/parsers';
import { badShape, textFormat, unknownVersion } from '../format';
import { digestsOf } from '../origin';
import { versionLineOf } from '../version-line';
import { LOCKS } from './files';

export type Entry = {
  readonly name: string;
  /** A target framework, perhaps with a runtime: `net8.0/linux-x64`. */
  readonly target: string;
  /** In lower case: `direct`, `transitive`, `centraltransitive` or `project`. */
  readonly type: string;
  readonly requested: string | null;
  readonly version: string | null;
  readonly digests: readonly string[] | undefined;
  readonly needs: readonly string[];
  readonly line: number;
  readonly versionLine: number;
};

function entriesIn(target: string, packages: Node): Entry[] {
  return entriesOf(packages).map(([name, entry]) => ({
    name,
    target,
    type: textOf(at(entry, 'type'))?.toLowerCase() ?? 'transitive',
    requested: textOf(at(entry, 'requested')) ?? null,
    version: textOf(at(entry, 'resolved')) ?? null,
    digests: digestsOf([textOf(at(entry, 'contentHash'))], 'sha512'),
    needs: keysOf(at(entry, 'dependencies')),
    line: entry.line,
    versionLine: versionLineOf(entry, 'resolved'),
  }));
}

export const nugetLock = textFormat<Entry[]>('nuget-lock', LOCKS['nuget-lock'], (text) => {
  const parsed = parseJson(text);
  if (!parsed.ok) return parsed;
  const version = at(parsed.value, 'version');
  const targets = at(parsed.value, 'dependencies');
  if (version && ![1, 2].includes(numberOf(version) ?? 0))
    return unknownVersion('1 and 2', version.line);
  if (!version || targets?.kind !== 'map') return badShape('a NuGet lockfile');
  return ok(
    entriesOf(targets).flatMap(([target, packages]) => entriesIn(target.slice(0, 128), packages)),
  );
});
