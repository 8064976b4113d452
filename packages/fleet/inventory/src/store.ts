import { identityDigest } from '@codegenie/hashing';
import type { Gap } from '@codegenie/probes/facts';
import { readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { lineOf } from './row-lines';
import type { Row } from './rows';

const FORMAT_VERSION = 1;
const MAX_BYTES = 2 ** 29;

/** Only what a search reads is checked, so that a later version may add kinds and topics. */
const gapShape = z.object({
  message: z.string(),
  remedy: z.string(),
  hides: z.array(z.string()),
  ecosystems: z.array(z.string()).optional(),
  file: z.string(),
});
const gap = z.custom<Gap>((value) => gapShape.safeParse(value).success);

const header = z.object({
  format_version: z.literal(FORMAT_VERSION),
  name: z.string(),
  source: z.enum(['remote', 'worktree']),
  branch: z.string().nullable(),
  commit: z.string().nullable(),
  gathered_at: z.string(),
  /** The rows of these are missing. */
  failed_probes: z.array(z.string()),
  /** Some rows of these files may be missing. Only the first of each probe's are kept. */
  unread_files: z.array(
    z.object({ probe: z.string(), file: z.string(), is_main: z.boolean(), reason: z.string() }),
  ),
  /** What else could not be seen. An entry from 0.1.0 does not say. */
  gaps: z.array(gap).optional(),
  /** Of the rows, so that two inventories can be compared. */
  digest: z.string(),
  bytes: z.number(),
  /** Of `paths.txt`. An entry from 0.1.0 has none, and its rows do not say which are from CI. */
  paths_digest: z.string().optional(),
  /** As in `subjects.jsonl`. An entry from 0.1.0 has no such file. */
  subjects_digest: z.string().optional(),
});

const failure = z.object({
  format_version: z.literal(FORMAT_VERSION),
  at: z.string(),
  reason: z.string(),
});

export type Header = z.infer<typeof header>;
export type Failure = z.infer<typeof failure>;

/** A repository's facts. `rows` is a line of JSON for each, left as bytes so that a search parses few. */
export interface Entry extends Header {
  readonly rows: Buffer;
}

/** Holds the repository's `context/` and `cache/`, and its entry. */
export function folderOf(store: string, key: string): string {
  return join(store, 'repos', key);
}

function parsed<Value>(schema: z.ZodType<Value>, text: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Paths outnumber all other rows and few questions need them, so they have a file of their own. */
function writePaths(store: string, key: string, paths: readonly string[]): string {
  const text = paths.join('\0');
  writeFileAtomically(join(folderOf(store, key), 'paths.txt'), text);
  return identityDigest(text);
}

/** Undefined unless they are the ones that were written with this header. */
export function readPaths(store: string, key: string, about: Header): string[] | undefined {
  const read = readFile(join(folderOf(store, key), 'paths.txt'), MAX_BYTES);
  if (!read.ok || identityDigest(read.value) !== about.paths_digest) return undefined;
  return String(read.value).split('\0').filter(Boolean);
}

/** Replaces the entry in one step, and forgets any failure. */
export function writeEntry(
  store: string,
  key: string,
  about: Omit<Header, 'format_version' | 'digest' | 'bytes' | 'paths_digest'>,
  rows: readonly Row[],
  paths?: readonly string[],
): Header {
  const body = rows.map(lineOf).join('');
  const written: Header = {
    format_version: FORMAT_VERSION,
    ...about,
    digest: identityDigest(body),
    bytes: Buffer.byteLength(body),
    paths_digest: paths && writePaths(store, key, paths),
  };
  writeFileAtomically(
    join(folderOf(store, key), 'inventory.jsonl'),
    `${JSON.stringify(written)}\n${body}`,
  );
  rmSync(join(folderOf(store, key), 'failure.json'), { force: true });
  return written;
}

export function readEntry(store: string, key: string): Entry | 'missing' | 'damaged' {
  const read = readFile(join(folderOf(store, key), 'inventory.jsonl'), MAX_BYTES);
  if (!read.ok) return read.problem === 'missing' ? 'missing' : 'damaged';
  const rowsStart = read.value.indexOf('\n') + 1;
  const about = parsed(header, read.value.toString('utf8', 0, rowsStart));
  const rows = read.value.subarray(rowsStart);
  return about?.bytes === rows.length ? { ...about, rows } : 'damaged';
}

/** The last good entry stays, and whoever reads it is told that it may be out of date. */
export function writeFailure(store: string, key: string, reason: string): void {
  const written: Failure = { format_version: FORMAT_VERSION, at: new Date().toISOString(), reason };
  writeFileAtomically(join(folderOf(store, key), 'failure.json'), `${JSON.stringify(written)}\n`);
}

/** Why the last gather of this repository did not work, if it did not. */
export function readFailure(store: string, key: string): Failure | undefined {
  const read = readFile(join(folderOf(store, key), 'failure.json'), MAX_BYTES);
  return read.ok ? parsed(failure, String(read.value)) : undefined;
}
