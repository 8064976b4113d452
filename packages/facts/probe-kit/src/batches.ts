const USUAL_SIZE = 128;
const HASHED_CHARACTERS = 24;

export interface Batch {
  /** Its last path, or `''` for the final batch. */
  readonly name: string;
  /** The position of its first path. */
  readonly start: number;
  readonly paths: readonly string[];
}

function endsBatch(path: string, oneIn: number): boolean {
  let hash = path.length;
  for (let at = Math.max(0, path.length - HASHED_CHARACTERS); at < path.length; at += 1)
    hash = Math.imul(hash ^ path.charCodeAt(at), 0x01000193);
  return (hash >>> 8) % oneIn === 0;
}

/** Cuts sorted paths into runs. The paths themselves say where, so a new one leaves far batches as they were. */
export function batchesOf(paths: readonly string[], usualSize: number = USUAL_SIZE): Batch[] {
  const smallest = usualSize / 4;
  const largest = usualSize * 4;
  const batches: Batch[] = [];
  let start = 0;
  paths.forEach((path, at) => {
    const size = at + 1 - start;
    if (size < smallest || (size < largest && !endsBatch(path, usualSize - smallest))) return;
    batches.push({ name: path, start, paths: paths.slice(start, at + 1) });
    start = at + 1;
  });
  return [...batches, { name: '', start, paths: paths.slice(start) }];
}
