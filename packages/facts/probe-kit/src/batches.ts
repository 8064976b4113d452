const SMALLEST = 32;
const LARGEST = 512;
/** After the smallest size, one path in this many ends a batch. */
const ONE_IN = 96;
const HASHED_CHARACTERS = 24;

export interface Batch {
  /** Its last path, or `''` for the final batch. */
  readonly name: string;
  /** The position of its first path. */
  readonly start: number;
  readonly paths: readonly string[];
}

function endsBatch(path: string): boolean {
  let hash = path.length;
  for (let at = Math.max(0, path.length - HASHED_CHARACTERS); at < path.length; at += 1)
    hash = Math.imul(hash ^ path.charCodeAt(at), 0x01000193);
  return (hash >>> 8) % ONE_IN === 0;
}

/** Cuts sorted paths into runs. The paths themselves say where, so a new one leaves far batches as they were. */
export function batchesOf(paths: readonly string[]): Batch[] {
  const batches: Batch[] = [];
  let start = 0;
  paths.forEach((path, at) => {
    const size = at + 1 - start;
    if (size < SMALLEST || (size < LARGEST && !endsBatch(path))) return;
    batches.push({ name: path, start, paths: paths.slice(start, at + 1) });
    start = at + 1;
  });
  return [...batches, { name: '', start, paths: paths.slice(start) }];
}
