import { writeFileAtomically } from '@codegenie/safe-fs';
import { crc32 } from 'node:zlib';
import {
  FIRST_LINE_START,
  FORMAT_VERSION,
  TRAILER_BYTES,
  type Contents,
  type Extent,
  type StoreStatus,
  type TableIndex,
  type TableName,
} from './layout';

const BLOCK_LENGTH = 8192;
/** Advisories are public, and one store may serve every user of a machine. */
const FILE_MODE = 0o644;

/** Sorted by key. A value is JSON on one line. */
export type Rows = Iterable<readonly [key: string, value: string]>;

function* blocksOf(rows: Rows): Generator<readonly [firstKey: string, text: string]> {
  let first = '';
  let text = '';
  for (const [key, value] of rows) {
    if (text === '') first = key;
    text += `\n${JSON.stringify(key)}\t${value}`;
    if (text.length < BLOCK_LENGTH) continue;
    yield [first, `${text}\n`];
    text = '';
  }
  if (text !== '') yield [first, `${text}\n`];
}

function* piecesOf(
  tables: Readonly<Record<TableName, Rows>>,
  status: StoreStatus,
): Generator<Uint8Array> {
  let position = 0;
  function* put(text: string): Generator<Uint8Array, Extent> {
    const bytes = Buffer.from(text);
    yield bytes;
    position += bytes.length;
    return [position - bytes.length, bytes.length, crc32(bytes)];
  }
  function* putTable(name: TableName): Generator<Uint8Array, Extent> {
    const index: TableIndex[number][] = [];
    for (const [key, text] of blocksOf(tables[name])) index.push([key, ...(yield* put(text))]);
    return yield* put(JSON.stringify(index));
  }

  yield* put(`${FIRST_LINE_START}${FORMAT_VERSION}\n`);
  const indexes: Contents['indexes'] = {
    advisories: yield* putTable('advisories'),
    packages: yield* putTable('packages'),
    aliases: yield* putTable('aliases'),
    exploited: yield* putTable('exploited'),
    epss: yield* putTable('epss'),
  };
  const contents = yield* put(JSON.stringify({ status, indexes } satisfies Contents));
  yield* put(`\n${JSON.stringify(contents)}`.padEnd(TRAILER_BYTES));
}

export function writeStore(
  path: string,
  tables: Readonly<Record<TableName, Rows>>,
  status: StoreStatus,
): void {
  writeFileAtomically(path, piecesOf(tables, status), FILE_MODE);
}
