// pip resolves the files that `-r` and `-c` join as one list, so a pin or a range in any of them
// binds a fix in the others.
import { CodegenieError } from '@codegenie/errors';
import type { Files } from '../../files';
import type { Limit, Manager } from '../../recipe';
import { remembered } from '../../remembered';
import { snapshotOf, type Locked, type Snapshot } from '../../snapshot';
import { canonical } from '../rules';
import { entriesOf } from './entries';
import { withIncludes } from './inputs';

export interface Joined extends Required<Pick<Manager, 'joinedFiles' | 'limitsOn'>> {
  /** It follows the same pin from file to file, since those have to move together. */
  installedWith(pin: Pick<Locked, 'file' | 'name' | 'version'>): string[];
}

const RANGE = /^[ \t]*([a-z\d][\w.-]*) *(?:\[[^\]]*\])? *\(?([<>=!~][^;#)\\\n]*)\)? *(;)?/gim;
/** A file that only includes others declares nothing, so it is found by its name. */
const USUAL_NAMES = ['**/*requirements*.{txt,in}', '**/requirements/*.{txt,in}'];

export function isList(file: string): boolean {
  return !/\.(?:toml|py|cfg)$/.test(file);
}

/** What `pip install -r` reads for each list. One that cannot be read is a gap already. */
function installationsIn({ files, packages, unlocked }: Snapshot): string[][] {
  const declaring = [...packages, ...unlocked]
    .filter(({ ecosystem }) => ecosystem === 'pypi')
    .flatMap(({ declared_by }) => declared_by.map(({ file }) => file))
    .filter((file) => /\.(?:txt|in)$/.test(file));
  return [...new Set([...declaring, ...files.list(...USUAL_NAMES)])].flatMap((root) => {
    try {
      return [withIncludes([root], files).filter((file) => files.has(file))];
    } catch (error) {
      if (error instanceof CodegenieError) return [];
      throw error;
    }
  });
}

/** The recipe of each file asks, and a repository can have hundreds. */
const NEIGHBOURS = new WeakMap<Snapshot, Map<string, Set<string>>>();

/** For each file, those that are installed together with it. */
function neighboursIn(snapshot: Snapshot): Map<string, Set<string>> {
  const neighbours = new Map<string, Set<string>>();
  for (const together of installationsIn(snapshot))
    for (const file of together)
      neighbours.set(file, new Set([...(neighbours.get(file) ?? []), ...together]));
  return neighbours;
}

/** One with a marker holds only in some environments, and is left to the tool. */
function rangesIn(file: string, name: string, files: Files): Limit[] {
  return Array.from(files.text(file).matchAll(RANGE))
    .filter(([, written = '', , marker]) => !marker && canonical(written) === canonical(name))
    .map(([, , range = '']) => ({ file, range: range.replace(/\s--.*/, '').trim() }));
}

export async function joinedTo(file: string, first: Files): Promise<Joined> {
  const snapshot = await snapshotOf(first);
  const neighbours = remembered(NEIGHBOURS, snapshot, () => neighboursIn(snapshot));

  function reachedFrom(start: string, leadsOn: (file: string) => boolean): string[] {
    const found = new Set([start]);
    for (const one of found) {
      if (one !== start && !leadsOn(one)) continue;
      for (const other of neighbours.get(one) ?? []) found.add(other);
    }
    return [...found];
  }

  const installedWith: Joined['installedWith'] = ({ file: start, name, version }) =>
    reachedFrom(start, (other) =>
      entriesOf(first.text(other)).some(
        (entry) => entry.name === canonical(name) && entry.version === version,
      ),
    );

  function limitsOn(name: string, row: Locked, files: Files): Limit[] {
    const written = installedWith(row).flatMap((one) =>
      isList(one)
        ? rangesIn(one, name, files)
        : snapshot.unlocked
            .filter((loose) => loose.file === one && loose.name === canonical(name))
            .flatMap(({ declared_by }) => declared_by)
            .flatMap(({ range }) => (range === null ? [] : { file: one, range })),
    );
    if (name !== row.name) return written;
    // The copy's own declarations are raised, and so are the pins that repeat it.
    return written.filter(
      (limit) =>
        limit.range.replace(/^===?\s*/, '') !== row.version &&
        !row.declared_by.some((own) => own.file === limit.file),
    );
  }

  return { joinedFiles: reachedFrom(file, () => true), installedWith, limitsOn };
}
