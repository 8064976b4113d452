// Brings what is new in one feed into the folder of downloads, by the cheapest way that is sure.
import { appendToFile, writeFileAtomically } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { changesSince, fetchRecords } from './changed-records';
import { DownloadError } from './download-error';
import { shown, type Feed } from './feeds';
import type { Client, Reply } from './http';
import { isWholeList } from './lists';
import type { FeedReport, Progress } from './progress';
import type { FeedState } from './state';

const LARGEST = { osv: 2 ** 31, kev: 2 ** 25, epss: 2 ** 27 };
/** `modified_id.csv` does not show a record that was deleted, or added with an old date. */
const LONGEST_PATCHED_MS = 7 * 86_400_000;

export interface Download {
  readonly outcome: FeedReport['outcome'];
  readonly files: readonly string[];
  /** What to remember once the files are imported. */
  readonly state?: FeedState;
}

export interface Downloader {
  readonly client: Client;
  readonly folder: string;
  readonly now: Date;
  readonly onProgress: (progress: Progress) => void;
}

function stateOf({ url }: Feed, reply: Reply): FeedState {
  const etag = reply.header('etag');
  return { url: shown(url), etag, last_modified: reply.header('last-modified') };
}

/** A date is good only to the second, so it is not sent where there is a tag. */
function conditionOn({ etag, last_modified: date }: FeedState): Record<string, string> | undefined {
  if (etag !== undefined) return { 'if-none-match': etag };
  return date === undefined ? undefined : { 'if-modified-since': date };
}

function downloadWhole(
  { client, folder, onProgress }: Downloader,
  feed: Feed,
  known: FeedState | undefined,
): Promise<Download> {
  const { name, kind, url } = feed;
  const headers = known && conditionOn(known);
  return client.fetch({ url, headers, largest: LARGEST[kind] }, async (reply) => {
    if (reply.status === 404) return { outcome: 'missing', files: [] };
    if (reply.status === 304 && headers) return { outcome: 'unchanged', files: [], state: known };
    const path = join(folder, feed.path);
    const total = Number(reply.header('content-length')) || undefined;
    let done = 0;
    writeFileAtomically(path, '');
    for await (const chunk of reply.body) {
      appendToFile(path, chunk);
      done += chunk.length;
      onProgress({ step: 'download', feed: name, unit: 'bytes', done, total });
    }
    if (kind !== 'osv' && !isWholeList(kind, path))
      throw new DownloadError(url, `it is cut short, or is not the ${name} list`);
    return { outcome: 'downloaded', files: [path], state: stateOf(feed, reply) };
  });
}

async function downloadRecords(
  { client, folder, now, onProgress }: Downloader,
  feed: Feed,
  known: FeedState,
): Promise<Download | undefined> {
  if (known.newest === undefined) return undefined;
  const { name, url } = feed;
  const since = Date.parse(known.newest);
  const changes = await changesSince(client, url, since);
  if (changes.length === 0) return undefined;
  // The zip has these changes too. With its old tag, the next update would download it for them.
  const tags = await client.fetch({ url, method: 'HEAD', largest: Infinity }, (reply) =>
    stateOf(feed, reply),
  );
  const files: string[] = [];
  await fetchRecords(client, url, changes, (id, bytes) => {
    const path = join(folder, name, `${id}.json`);
    writeFileAtomically(path, bytes);
    const done = files.push(path);
    onProgress({ step: 'download', feed: name, unit: 'records', done, total: changes.length });
  });
  const times = changes.map(({ time }) => time).filter((time) => time <= now.getTime());
  const newest = new Date(Math.max(since, ...times)).toISOString();
  const state = { ...tags, newest, patched_since: known.patched_since ?? now.toISOString() };
  return { outcome: 'patched', files, state };
}

export async function download(
  downloader: Downloader,
  feed: Feed,
  last: FeedState | undefined,
): Promise<Download> {
  const patchedFor = downloader.now.getTime() - Date.parse(last?.patched_since ?? '');
  if (last?.url !== shown(feed.url) || patchedFor > LONGEST_PATCHED_MS)
    return downloadWhole(downloader, feed, undefined);
  const patched = await downloadRecords(downloader, feed, last).catch((error: unknown) => {
    if (!(error instanceof DownloadError)) throw error;
  });
  return patched ?? downloadWhole(downloader, feed, last);
}
