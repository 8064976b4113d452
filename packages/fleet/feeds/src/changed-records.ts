// The records of an OSV feed that changed since a given time, fetched one by one. Whatever goes
// wrong here only means that the zip is downloaded in their place.
import { decodeText } from '@codegenie/parsers/text';
import { buffer } from 'node:stream/consumers';
import * as z from 'zod';
import { DownloadError } from './download-error';
import { beside } from './feeds';
import type { Client, Reply } from './http';

const MOST_RECORDS = 500;
const AT_ONCE = 8;
const LARGEST = 2 ** 25;
/** `modified_id.csv` has the newest first, so this much of it holds over `MOST_RECORDS` lines. */
const HEAD_BYTES = 2 ** 17;
const LINE = /^(\d{4}-[^,]+),([a-z\d][\w.:-]{0,127})$/i;

const record = z.object({ id: z.string(), modified: z.string() });

export interface Change {
  readonly id: string;
  readonly time: number;
}

async function firstLines({ status, body }: Reply): Promise<string[]> {
  if (status !== 200) return [];
  let head = Buffer.alloc(0);
  for await (const chunk of body) {
    head = Buffer.concat([head, chunk]);
    if (head.length >= HEAD_BYTES) return decodeText(head).split(/\r?\n/).slice(0, -1);
  }
  return decodeText(head).split(/\r?\n/).filter(Boolean);
}

/** None unless they are few, and the list is seen to go back as far as `since`. */
export async function changesSince(client: Client, zip: URL, since: number): Promise<Change[]> {
  const url = beside(zip, 'modified_id.csv');
  const listed = (await client.fetch({ url, largest: Infinity }, firstLines)).map((line) => {
    const [, time = '', id = ''] = LINE.exec(line) ?? [];
    return { id, time: Date.parse(time) };
  });
  const changes = listed.filter(({ time }) => time > since);
  const isWhole = changes.length < listed.length && !listed.some(({ time }) => Number.isNaN(time));
  return isWhole && changes.length <= MOST_RECORDS ? changes : [];
}

/** A cache on the way may still have the copy from before the change. */
function isRecordOf({ id, time }: Change, bytes: Buffer): boolean {
  try {
    const found = record.parse(JSON.parse(decodeText(bytes)));
    return found.id === id && Date.parse(found.modified) > time - 1000;
  } catch {
    return false;
  }
}

/** Throws once all requests have ended, if one did not bring its record. */
export async function fetchRecords(
  client: Client,
  zip: URL,
  changes: readonly Change[],
  keep: (id: string, bytes: Buffer) => void,
): Promise<void> {
  const queue = [...changes];
  const failures: unknown[] = [];
  async function work(): Promise<void> {
    for (let change = queue.pop(); change && failures.length === 0; change = queue.pop()) {
      const url = beside(zip, `${change.id}.json`);
      const bytes = await client.fetch({ url, largest: LARGEST }, ({ body }) => buffer(body));
      if (!isRecordOf(change, bytes)) throw new DownloadError(url, 'it is not the listed record');
      keep(change.id, bytes);
    }
  }
  await Promise.all(
    Array.from({ length: AT_ONCE }, () => work().catch((error: unknown) => failures.push(error))),
  );
  if (failures.length > 0) throw failures[0];
}
