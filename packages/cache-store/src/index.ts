export { openCache, type CacheStore, type Memos } from './cache-store';
export type { BlobReference, CacheEntry } from './blobs';
export type { GcReport } from './gc';
export { keyFor, type KeyParts } from './key';
