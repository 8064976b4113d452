// Builds the store. It is an entry point of its own, so that a question loads no zip or CVSS library.
import { CodegenieError } from '@codegenie/errors';
import { kindOf, realPathOf, removeAbandoned, whileLocked } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { draftFrom, finish, put, type Draft } from './importing/draft';
import { itemsOf, type Item } from './importing/read-source';
import { findSources, type Source } from './importing/sources';
import { storePathIn, type StoreStatus } from './store/layout';
import { openTables } from './store/read';
import { writeStore } from './store/write';

const LOCK_TIMEOUT_MS = 600_000;
const LISTED_PROBLEMS = 20;
const ITEMS_A_TURN = 500;

export interface ImportOptions {
  /** Keep nothing of the present store. */
  readonly replace?: boolean;
  /** These feeds were found to be current just now, even if their newest record is older. */
  readonly current?: readonly string[];
  readonly now?: Date;
  readonly signal?: AbortSignal;
  /** Called now and then, with the number of records so far. */
  readonly onProgress?: (records: number, source: string) => void;
  /** Called for each record that comes from a feed and says when it was modified. */
  readonly onRecord?: (feed: string, modified: string) => void;
}

export interface ImportReport {
  readonly imported: number;
  /** Records about no ecosystem that can be matched, such as a Linux distribution's. */
  readonly unrelated: number;
  readonly skipped: number;
  /** The first few of the skipped. */
  readonly problems: readonly { readonly where: string; readonly reason: string }[];
  readonly status: StoreStatus;
}

interface Tally {
  imported: number;
  unrelated: number;
  skipped: number;
  lists: number;
  readonly problems: ImportReport['problems'][number][];
}

function take(item: Item, draft: Draft, tally: Tally): void {
  if (item.kind === 'advisory') {
    put(draft, item.advisory);
    tally[
      item.advisory.affected.length > 0 || item.advisory.withdrawn ? 'imported' : 'unrelated'
    ]++;
  } else if (item.kind === 'bad') {
    const { where, reason, feed } = item;
    if (tally.skipped++ < LISTED_PROBLEMS) tally.problems.push({ where, reason });
    if (feed === undefined) return;
    const known = draft.feeds.get(feed);
    draft.feeds.set(feed, { ...known, skipped: (known?.skipped ?? 0) + 1 });
  } else {
    draft.lists[item.kind] = item.list;
    tally.lists++;
  }
}

function nothingIn(what: string, [problem]: Tally['problems']): CodegenieError {
  return new CodegenieError(
    'ADVISORIES_UNREADABLE',
    `there is no advisory to import in ${what}${problem ? ` (${problem.where}: ${problem.reason})` : ''}`,
    "give OSV's JSON files or its <Ecosystem>/all.zip; the store is as it was",
  );
}

async function readInto(
  draft: Draft,
  sources: readonly Source[],
  { signal, onProgress, onRecord }: ImportOptions,
): Promise<Tally> {
  const tally: Tally = { imported: 0, unrelated: 0, skipped: 0, lists: 0, problems: [] };
  let count = 0;
  for (const source of sources) {
    const before = { ...tally, problems: tally.problems.length };
    for await (const item of itemsOf(source)) {
      take(item, draft, tally);
      const { feed, modified } = item.kind === 'advisory' ? item.advisory : {};
      if (feed && modified) onRecord?.(feed, modified);
      if (++count % ITEMS_A_TURN !== 0) continue;
      onProgress?.(count, source.label);
      await nextTurn(undefined, { signal });
    }
    // It would take the place of all that its feed had.
    if (source.isWholeFeed && tally.imported === before.imported)
      throw nothingIn(source.label, tally.problems.slice(before.problems));
  }
  return tally;
}

function startDraft(path: string, sources: readonly Source[], replace: boolean): Draft {
  const old = replace ? undefined : openTables(path);
  try {
    const whole = sources.filter(({ isWholeFeed }) => isWholeFeed);
    return draftFrom(old, new Set(whole.map(({ feed }) => feed)));
  } finally {
    old?.close();
  }
}

async function importInto(
  real: string,
  paths: readonly string[],
  sources: readonly Source[],
  options: ImportOptions,
): Promise<ImportReport> {
  const { replace = false, current = [], now = new Date() } = options;
  const draft = startDraft(storePathIn(real), sources, replace);
  const { lists, ...tally } = await readInto(draft, sources, options);
  if (tally.imported + lists + current.length === 0)
    throw nothingIn(paths.join(', '), tally.problems);
  for (const feed of current)
    draft.feeds.set(feed, { skipped: 0, ...draft.feeds.get(feed), asOf: now.toISOString() });
  const { tables, status } = finish(draft, now);
  options.signal?.throwIfAborted();
  writeStore(storePathIn(real), tables, status);
  return { ...tally, status };
}

export interface LockedStore {
  /** Its `checksum` is the same for a copy, and changes with what it holds. Undefined if there is no store yet. */
  inspect(): { readonly checksum: string; readonly status: StoreStatus } | undefined;
  /** As `importAdvisories`. */
  import(paths: readonly string[], options?: ImportOptions): Promise<ImportReport>;
}

/** No other import changes the store in `folder` while `work` decides what to put in it. */
export async function whileImporting<Value>(
  folder: string,
  work: (store: LockedStore) => Promise<Value>,
  onWait?: (holder: string) => void,
): Promise<Value> {
  const real = realPathOf(folder) ?? folder;
  if (!['folder', 'missing'].includes(kindOf(real)))
    throw new CodegenieError(
      'PATH_NOT_A_FOLDER',
      `${folder} is not a folder`,
      'give --advisories the folder that is to hold the store',
    );
  const lock = { purpose: 'an import of advisories', timeoutMs: LOCK_TIMEOUT_MS, onWait };
  return whileLocked(join(real, '.lock'), lock, () => {
    removeAbandoned(real);
    return work({
      inspect(): ReturnType<LockedStore['inspect']> {
        const tables = openTables(storePathIn(real));
        tables?.close();
        return tables && { checksum: tables.checksum, status: tables.status };
      },
      import: (paths, options = {}) => importInto(real, paths, findSources(paths), options),
    });
  });
}

/**
 * Adds zips, files and folders to the store in `folder`. An `<Ecosystem>/all.zip` replaces what came
 * from that feed before. The store changes in one step, and not at all if this throws.
 */
export async function importAdvisories(
  paths: readonly string[],
  folder: string,
  options: ImportOptions = {},
): Promise<ImportReport> {
  const sources = findSources(paths);
  return whileImporting(folder, () =>
    importInto(realPathOf(folder) ?? folder, paths, sources, options),
  );
}
