// The store is one file, so that a rename replaces all of it and an open reader keeps what it opened:
//
//   first line | blocks of each table, then its index | contents, as JSON | where the contents are
//
// A table is lines of `"key"<tab>value`, sorted by key and cut into blocks. A look-up reads one block.
import { CodegenieError } from '@codegenie/errors';
import { join } from 'node:path';

export const FORMAT_VERSION = 1;
export const FIRST_LINE_START = 'codegenie-advisories ';
export const TRAILER_BYTES = 64;

export type TableName = 'advisories' | 'packages' | 'aliases' | 'exploited' | 'epss';

/** Some bytes of the file, with their CRC-32. */
export type Extent = readonly [position: number, length: number, checksum: number];

/** Each block's first key, and where the block is. */
export type TableIndex = readonly (readonly [key: string, ...Extent])[];

export interface FeedStatus {
  readonly count: number;
  /** When it was last known to be current: its newest record, or the download. */
  readonly as_of: string | null;
}

export interface EcosystemStatus extends FeedStatus {
  /** Its name in OSV. */
  readonly ecosystem: string;
  /** Records of its feed that could not be read. */
  readonly skipped: number;
}

export interface StoreStatus {
  /** Without the withdrawn. */
  readonly advisories: number;
  /** Those that it can answer for. A stray entry in another ecosystem's record is not enough. */
  readonly ecosystems: readonly EcosystemStatus[];
  readonly known_exploited: FeedStatus | null;
  readonly epss: FeedStatus | null;
}

export interface Contents {
  readonly status: StoreStatus;
  readonly indexes: Readonly<Record<TableName, Extent>>;
}

export function storePathIn(folder: string): string {
  return join(folder, 'advisories.db');
}

export function damaged(path: string): CodegenieError {
  return new CodegenieError(
    'ADVISORIES_UNREADABLE',
    `the advisory store ${path} is damaged`,
    'import the advisories again with --replace, or delete that file and run "codegenie-fix update-advisories"',
  );
}
