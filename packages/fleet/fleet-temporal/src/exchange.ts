import { CodegenieError } from '@codegenie/errors';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { kindOf, readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod';
import { batchFile, FORMAT_VERSION, reportFile, type Batch, type Report } from './formats';

// Jobs and results pass through `<store>/temporal/batches/<batch>/<digest>.json`.

const MAX_BYTES = 2 ** 28;

const batchesIn = (store: string): string => join(store, 'temporal', 'batches');

function pathOf(store: string, batch: string, digest: string): string {
  // They come from the server, and become steps of a path.
  if ([batch, digest].every((one) => /^sha256:[\da-f]{64}$/.test(one)))
    return join(batchesIn(store), bareHex(batch), `${bareHex(digest)}.json`);
  throw new CodegenieError(
    'STATE_UNREADABLE',
    'Temporal gave something that is not a digest',
    'use a --task-queue that nothing else does',
  );
}

function put(store: string, batch: string | undefined, value: object): string {
  const text = JSON.stringify({ format_version: FORMAT_VERSION, ...value });
  const digest = identityDigest(text);
  writeFileAtomically(pathOf(store, batch ?? digest, digest), text);
  return digest;
}

function get<Value>(schema: z.ZodType<Value>, path: string, digest: string): Value {
  const read = readFile(path, MAX_BYTES);
  if (!read.ok || identityDigest(read.value) !== digest) {
    throw new CodegenieError(
      'STATE_UNREADABLE',
      `${path} ${read.ok ? 'does not match its digest' : `cannot be read (${read.problem})`}`,
      'run gather and its workers as one user, and gather again',
    );
  }
  const parsed = schema.safeParse(JSON.parse(String(read.value)));
  if (parsed.success) return parsed.data;
  throw new CodegenieError(
    'STATE_UNREADABLE',
    `${path} is in a format that this version does not read`,
    'run the same version of codegenie-fleet on every machine',
  );
}

/** The nonce keeps a late job of an earlier, equal batch from passing for one of this. */
export function writeBatch(store: string, jobs: Batch['jobs']): string {
  return put(store, undefined, { nonce: randomUUID(), jobs });
}

export function hasBatch(store: string, batch: string): boolean {
  return kindOf(pathOf(store, batch, batch)) !== 'missing';
}

export function readBatch(store: string, batch: string): Batch {
  return get(batchFile, pathOf(store, batch, batch), batch);
}

export function writeReport(store: string, batch: string, report: Report): string {
  return put(store, batch, report);
}

/** Reads a report, and removes it. */
export function takeReport(store: string, batch: string, digest: string): Report {
  const path = pathOf(store, batch, digest);
  const report = get(reportFile, path, digest);
  rmSync(path, { force: true });
  return report;
}

export function removeBatches(store: string): void {
  rmSync(batchesIn(store), { recursive: true, force: true, maxRetries: 3 });
}

/** One for each store, so that a gather replaces the workflow of one that was killed. */
export function workflowIdOf(store: string): string {
  const path = join(store, 'temporal', 'id');
  const read = readFile(path, 1000);
  const id = read.ok ? String(read.value) : `store ${FORMAT_VERSION} ${randomUUID()}\n`;
  if (!read.ok) writeFileAtomically(path, id);
  // With the path, as a copy of the store is another store.
  return `codegenie-gather-${bareHex(identityDigest(id + store)).slice(0, 32)}`;
}
