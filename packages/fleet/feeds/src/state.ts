// What was last downloaded into the store. The file names the store's checksum and counts only for that
// store, so one that was deleted, replaced or added to by hand is downloaded afresh.
import { readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { join } from 'node:path';
import * as z from 'zod';

const FORMAT_VERSION = 1;
const FILE = 'downloads.json';

const feedState = z.object({
  url: z.string(),
  etag: z.string().optional(),
  last_modified: z.string().optional(),
  /** When the newest record that we hold was modified. */
  newest: z.iso.datetime().optional(),
  /** When single records were first laid over the last zip. */
  patched_since: z.iso.datetime().optional(),
});

const state = z.object({
  format_version: z.literal(FORMAT_VERSION),
  store: z.string(),
  feeds: z.record(z.string(), feedState),
});

export type FeedState = z.infer<typeof feedState>;
export type FeedStates = Record<string, FeedState>;

/** Losing it costs only a download, so a file that is damaged or of another version counts as none. */
export function readState(folder: string, checksum: string | undefined): FeedStates {
  const read = readFile(join(folder, FILE), 2 ** 20);
  try {
    const { store, feeds } = state.parse(JSON.parse(read.ok ? String(read.value) : ''));
    return store === checksum ? feeds : {};
  } catch {
    return {};
  }
}

export function writeState(folder: string, checksum: string, feeds: FeedStates): void {
  const written = { format_version: FORMAT_VERSION, store: checksum, feeds };
  writeFileAtomically(join(folder, FILE), `${JSON.stringify(written, null, 2)}\n`);
}
