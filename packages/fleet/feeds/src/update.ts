// Downloads every feed first and imports once, so that the store changes in one step or not at all.
import type { StoreStatus } from '@codegenie/advisories';
import { whileImporting, type ImportReport, type LockedStore } from '@codegenie/advisories/import';
import { CodegenieError } from '@codegenie/errors';
import { rmSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { download, type Download, type Downloader } from './download';
import { feedsFor, shown, type Feed } from './feeds';
import { openClient } from './http';
import type { FeedReport, Progress } from './progress';
import type { Environment } from './proxies';
import { readState, writeState, type FeedStates } from './state';

const TIMEOUT_MS = 60_000;
const OLD_COPY_MS = 7 * 86_400_000;

export interface UpdateOptions {
  /** OSV's names, purl types or their aliases. By default, all. */
  readonly ecosystems?: readonly string[];
  /** A base URL that stands in for every publisher. */
  readonly mirror?: string;
  /** Where `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` are looked up. */
  readonly env?: Environment;
  /** How long a transfer may stall. */
  readonly timeoutMs?: number;
  readonly now?: Date;
  readonly onProgress?: (progress: Progress) => void;
}

export interface UpdateReport extends Pick<ImportReport, 'imported' | 'skipped' | 'problems'> {
  readonly feeds: readonly FeedReport[];
  readonly status: StoreStatus;
}

interface Fetched extends Download {
  readonly feed: Feed;
  readonly report: FeedReport;
}

async function downloadAll(
  downloader: Downloader,
  feeds: readonly Feed[],
  states: FeedStates,
): Promise<Fetched[]> {
  const { client, onProgress } = downloader;
  const all: Fetched[] = [];
  for (const feed of feeds) {
    const { name, url } = feed;
    const before = client.bytes;
    onProgress({ step: 'download', feed: name, unit: 'bytes', done: 0, total: undefined });
    const got = await download(downloader, feed, states[name]);
    const { outcome, files } = got;
    const records = outcome === 'patched' ? files.length : 0;
    const report = { name, url: shown(url), outcome, bytes: client.bytes - before, records };
    onProgress({ step: 'downloaded', report });
    all.push({ ...got, feed, report });
  }
  if (all.some(({ outcome }) => outcome !== 'missing')) return all;
  throw new CodegenieError(
    'DOWNLOAD_FAILED',
    `there is no feed at all, not even ${all[0]?.report.url ?? ''}`,
    'give --mirror the URL that <Ecosystem>/all.zip is under; the store is as it was',
  );
}

/** A mirror that nobody refreshes must not make old advisories look new. */
function isCurrent({ feed, outcome, state }: Fetched, isMirror: boolean, now: Date): boolean {
  const isOld = now.getTime() - Date.parse(state?.last_modified ?? '') > OLD_COPY_MS;
  return feed.kind === 'osv' && outcome !== 'missing' && !(isMirror && isOld);
}

async function importAll(
  store: LockedStore,
  { folder, now, onProgress }: Downloader,
  files: readonly string[],
  current: readonly string[],
): Promise<ImportReport & { readonly newest: ReadonlyMap<string, string> }> {
  const newest = new Map<string, string>();
  const latest = now.toISOString();
  const relative = (text: string): string => text.replaceAll(folder + sep, '');
  try {
    onProgress({ step: 'import', records: 0 });
    const report = await store.import(files, {
      current,
      now,
      onProgress: (records) => onProgress({ step: 'import', records }),
      onRecord(feed, modified): void {
        // A date in the future would hide every change until then.
        if (modified <= latest && modified > (newest.get(feed) ?? '')) newest.set(feed, modified);
      },
    });
    const problems = report.problems.map((one) => ({ ...one, where: relative(one.where) }));
    return { ...report, problems, newest };
  } catch (error) {
    if (!(error instanceof CodegenieError) || !error.message.includes(folder)) throw error;
    const hint = 'try again, and check what the server sends; the store is as it was';
    throw new CodegenieError(error.code, relative(error.message), hint);
  }
}

/** What a killed update left is removed by the next. Ctrl-C ends the process through `exit`. */
async function inEmptyFolder<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  remove();
  // Before the listener that releases the lock.
  process.prependListener('exit', remove);
  try {
    return await work();
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** Brings the store in `folder` up to date. If this throws, the store is as it was. */
export async function updateAdvisories(
  folder: string,
  options: UpdateOptions = {},
): Promise<UpdateReport> {
  const { ecosystems = [], mirror, env = {}, timeoutMs = TIMEOUT_MS } = options;
  const { now = new Date(), onProgress = (): void => undefined } = options;
  const feeds = feedsFor(ecosystems, mirror);
  const client = openClient(env, timeoutMs);
  const downloader = { client, folder: join(resolve(folder), '.downloads'), now, onProgress };

  async function update(store: LockedStore): Promise<UpdateReport> {
    const before = store.inspect();
    const states = readState(folder, before?.checksum);
    const all = await downloadAll(downloader, feeds, states);
    const reports = all.map(({ report }) => report);
    const files = all.flatMap((one) => one.files);
    const current = all.filter((one) => isCurrent(one, mirror !== undefined, now));
    if (before && files.length + current.length === 0)
      return { feeds: reports, imported: 0, skipped: 0, problems: [], status: before.status };
    const names = current.map(({ feed }) => feed.name);
    const report = await importAll(store, downloader, files, names);
    const { imported, skipped, problems, status, newest } = report;
    for (const { feed, state } of all)
      if (state) states[feed.name] = { ...state, newest: state.newest ?? newest.get(feed.name) };
    writeState(folder, store.inspect()?.checksum ?? '', states);
    return { feeds: reports, imported, skipped, problems, status };
  }

  try {
    return await whileImporting(
      folder,
      (store) => inEmptyFolder(downloader.folder, () => update(store)),
      (holder) => onProgress({ step: 'wait', holder }),
    );
  } finally {
    await client.close();
  }
}
