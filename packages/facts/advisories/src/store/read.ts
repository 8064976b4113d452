import { CodegenieError } from '@codegenie/errors';
import { openFile, realPathOf, type OpenFile } from '@codegenie/safe-fs';
import { crc32 } from 'node:zlib';
import {
  damaged,
  FIRST_LINE_START,
  FORMAT_VERSION,
  TRAILER_BYTES,
  type Contents,
  type Extent,
  type StoreStatus,
  type TableIndex,
  type TableName,
} from './layout';

const NEWLINE = 10;

export interface Tables {
  readonly status: StoreStatus;
  /** Of all that it holds, since each index has the checksums of its blocks. */
  readonly checksum: string;
  /** The value of one key, as JSON. */
  get(table: TableName, key: string): string | undefined;
  all(table: TableName): Generator<readonly [key: string, value: string]>;
  close(): void;
}

/** A damaged block must not pass for one that lacks the key, so every read is checked. */
function readExtent(file: OpenFile, path: string, [position, length, checksum]: Extent): Buffer {
  const bytes = position + length <= file.size ? file.read(position, length) : undefined;
  if (!bytes || crc32(bytes) !== checksum) throw damaged(path);
  return bytes;
}

function contentsOf(file: OpenFile, path: string): Contents {
  const [firstLine = ''] = String(file.read(0, TRAILER_BYTES)).split('\n');
  if (!firstLine.startsWith(FIRST_LINE_START)) throw damaged(path);
  if (Number(firstLine.slice(FIRST_LINE_START.length)) > FORMAT_VERSION)
    throw new CodegenieError(
      'ADVISORIES_UNREADABLE',
      `a later version of codegenie wrote the advisory store ${path}`,
      'upgrade codegenie, or import the advisories into another folder with --advisories',
    );
  const trailer = String(file.read(Math.max(0, file.size - TRAILER_BYTES), TRAILER_BYTES));
  const [whole, ...numbers] = /^\n\[(\d+),(\d+),(\d+)\] *$/.exec(trailer) ?? [];
  if (whole === undefined) throw damaged(path);
  const [position = 0, length = 0, checksum = 0] = numbers.map(Number);
  return JSON.parse(String(readExtent(file, path, [position, length, checksum]))) as Contents;
}

/** The last block that starts at or before the key. */
function blockFor(index: TableIndex, key: string): TableIndex[number] | undefined {
  let low = 0;
  for (let high = index.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((index[middle]?.[0] ?? '') <= key) low = middle + 1;
    else high = middle;
  }
  return index[low - 1];
}

function tablesIn(file: OpenFile, path: string): Tables {
  const { status, indexes } = contentsOf(file, path);
  const loaded = new Map<TableName, TableIndex>();
  // Keys are mostly asked for in order, so the next is often in the same block.
  const last = new Map<TableName, { readonly entry: object; readonly bytes: Buffer }>();

  function indexOf(table: TableName): TableIndex {
    const index =
      loaded.get(table) ??
      (JSON.parse(String(readExtent(file, path, indexes[table]))) as TableIndex);
    loaded.set(table, index);
    return index;
  }

  function bytesOf(table: TableName, entry: TableIndex[number]): Buffer {
    const known = last.get(table);
    if (known?.entry === entry) return known.bytes;
    const [, ...extent] = entry;
    const bytes = readExtent(file, path, extent);
    last.set(table, { entry, bytes });
    return bytes;
  }

  return {
    status,
    checksum: `${file.size}-${crc32(JSON.stringify([status, indexes])).toString(16)}`,
    get(table, key): string | undefined {
      const entry = blockFor(indexOf(table), key);
      if (!entry) return undefined;
      const bytes = bytesOf(table, entry);
      const opening = `\n${JSON.stringify(key)}\t`;
      const at = bytes.indexOf(opening);
      const start = at + Buffer.byteLength(opening);
      return at < 0 ? undefined : bytes.toString('utf8', start, bytes.indexOf(NEWLINE, start));
    },
    *all(table): ReturnType<Tables['all']> {
      for (const entry of indexOf(table)) {
        for (const line of String(bytesOf(table, entry)).slice(1, -1).split('\n')) {
          const tab = line.indexOf('\t');
          yield [JSON.parse(line.slice(0, tab)) as string, line.slice(tab + 1)];
        }
      }
    },
    close: () => file.close(),
  };
}

/** Undefined if there is no store. */
export function openTables(path: string): Tables | undefined {
  const opened = openFile(realPathOf(path) ?? path);
  if (!opened.ok && opened.problem === 'missing') return undefined;
  if (!opened.ok)
    throw new CodegenieError(
      'ADVISORIES_UNREADABLE',
      `the advisory store ${path} is not a readable file`,
      'check its permissions, or name another folder with --advisories',
    );
  try {
    return tablesIn(opened.value, path);
  } catch (error) {
    opened.value.close();
    throw error;
  }
}
