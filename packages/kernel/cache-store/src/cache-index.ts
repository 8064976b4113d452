import { bareHex, identityDigest } from '@codegenie/hashing';
import { isJsonObject } from '@codegenie/probe-contract';
import type { OwnedFolder } from '@codegenie/safe-fs';
import { parseJsonOrNothing } from './blobs';

export const INDEX = 'index.jsonl';
const FORMAT_VERSION = 2;
const DIGEST = /^[\da-f]{64}$/;

export interface IndexLine {
  readonly key: string;
  readonly blob: string;
  /** The shard that lists the followed files, if there were any. */
  readonly followed?: string;
  /** Of the other three, so that damage cannot pair a key with another's result. */
  readonly check: string;
  readonly usedAt: number;
}

export function checkOf({ key, blob, followed }: Omit<IndexLine, 'check' | 'usedAt'>): string {
  return bareHex(identityDigest(JSON.stringify([key, blob, followed]))).slice(0, 16);
}

const isDigest = (value: unknown): value is string =>
  typeof value === 'string' && DIGEST.test(value);

function toIndexLine(text: string): IndexLine | undefined {
  const line = text === '' ? undefined : parseJsonOrNothing(text);
  if (!isJsonObject(line) || line.format_version !== FORMAT_VERSION) return undefined;
  const { key, blob, followed, check, used_at: usedAt } = line;
  if (typeof key !== 'string' || typeof check !== 'string' || typeof usedAt !== 'number')
    return undefined;
  if (!isDigest(blob) || (followed !== undefined && !isDigest(followed))) return undefined;
  return { key, blob, followed, check, usedAt };
}

function toText(lines: readonly IndexLine[]): string {
  return lines
    .map(
      ({ usedAt, ...line }) =>
        `${JSON.stringify({ format_version: FORMAT_VERSION, ...line, used_at: usedAt })}\n`,
    )
    .join('');
}

/** The last line for each key, in the order of those lines. A torn or garbled line is passed over. */
export function readIndex(folder: OwnedFolder): Map<string, IndexLine> {
  const lines = (folder.read(INDEX)?.toString() ?? '')
    .split('\n')
    .flatMap((text) => toIndexLine(text) ?? []);
  const index = new Map<string, IndexLine>();
  for (const line of lines) {
    index.delete(line.key);
    index.set(line.key, line);
  }
  return index;
}

export function appendToIndex(folder: OwnedFolder, line: IndexLine): void {
  folder.clearWayFor(INDEX);
  // The leading newline keeps this line whole even if the last write was cut short.
  folder.append(INDEX, `\n${toText([line])}`);
}

export function writeIndex(folder: OwnedFolder, lines: readonly IndexLine[]): void {
  folder.clearWayFor(INDEX);
  folder.write(INDEX, toText(lines));
}
