// A map from keys to lines of text, with the lines outside the JavaScript heap. V8 lets its heap grow to
// a multiple of what lives in it, which for all of OSV's records is several hundred megabytes.
import { compareText } from '@codegenie/probe-contract';

const CHUNK_BYTES = 2 ** 22;
/** Larger than any line. A place is a chunk's number times this, plus the offset in it. */
const CHUNK_STEP = 2 ** 32;
const NEWLINE = 10;

export interface LineMap {
  get(key: string): string | undefined;
  set(key: string, line: string): void;
  delete(key: string): void;
  sorted(): Generator<readonly [key: string, line: string]>;
}

export function newLineMap(): LineMap {
  const places = new Map<string, number>();
  let chunk = Buffer.alloc(0);
  const chunks = [chunk];
  let used = 0;

  function get(key: string): string | undefined {
    const place = places.get(key) ?? NaN;
    const bytes = chunks[Math.floor(place / CHUNK_STEP)];
    const start = place % CHUNK_STEP;
    return bytes?.toString('utf8', start, bytes.indexOf(NEWLINE, start));
  }

  return {
    get,
    set(key, line): void {
      const length = Buffer.byteLength(line) + 1;
      if (used + length > chunk.length) {
        chunk = Buffer.allocUnsafeSlow(Math.max(length, CHUNK_BYTES));
        chunks.push(chunk);
        used = 0;
      }
      places.set(key, (chunks.length - 1) * CHUNK_STEP + used);
      used += chunk.write(`${line}\n`, used);
    },
    delete: (key) => void places.delete(key),
    *sorted(): ReturnType<LineMap['sorted']> {
      for (const key of [...places.keys()].sort(compareText)) yield [key, get(key) ?? ''];
    },
  };
}
