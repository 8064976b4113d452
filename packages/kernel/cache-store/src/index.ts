export { openCache, type CacheStore, type Memos } from './cache-store';
export { digestOfResult, type BlobReference, type CacheEntry } from './blobs';
export type { GcReport } from './gc';
export { keyFor, type KeyParts } from './key';
export {
  factsWith,
  fieldsOf,
  ROW_SEPARATOR,
  shardedRows,
  shardsOf,
  type Field,
  type Shard,
} from './shards';
