import { isJsonObject } from '@codegenie/probe-contract';
import type { OwnedFolder } from '@codegenie/safe-fs';
import { parseJsonOrNothing, type BlobReference } from './blobs';

export const INDEX = 'index.jsonl';
const FORMAT_VERSION = 1;

export interface IndexLine {
  readonly key: string;
  readonly blob: string;
  readonly usedAt: number;
}

function toIndexLine(text: string): IndexLine | undefined {
  const line = text === '' ? undefined : parseJsonOrNothing(text);
  if (!isJsonObject(line) || line.format_version !== FORMAT_VERSION) return undefined;
  const { key, blob, used_at: usedAt } = line;
  if (typeof key !== 'string' || typeof blob !== 'string' || typeof usedAt !== 'number')
    return undefined;
  return /^[\da-f]{64}$/.test(blob) ? { key, blob, usedAt } : undefined;
}

function toText(lines: readonly IndexLine[]): string {
  return lines
    .map(
      ({ key, blob, usedAt }) =>
        `${JSON.stringify({ format_version: FORMAT_VERSION, key, blob, used_at: usedAt })}\n`,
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

export function appendToIndex(folder: OwnedFolder, references: readonly BlobReference[]): void {
  folder.clearWayFor(INDEX);
  // The leading newline keeps these lines whole even if the last write was cut short.
  folder.append(
    INDEX,
    `\n${toText(references.map(({ key, blob }) => ({ key, blob, usedAt: Date.now() })))}`,
  );
}

export function writeIndex(folder: OwnedFolder, lines: readonly IndexLine[]): void {
  folder.clearWayFor(INDEX);
  folder.write(INDEX, toText(lines));
}
