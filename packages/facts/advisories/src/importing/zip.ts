// Reads a zip entry by entry. yauzl finds the entries, and each is inflated in one call: its stream
// for each entry takes several times as long over the many small records of a feed.
import { CodegenieError, err, messageOf, ok, type Result } from '@codegenie/errors';
import type { OpenFile } from '@codegenie/safe-fs';
import { crc32, inflateRawSync } from 'node:zlib';
import { fromRandomAccessReaderPromise, RandomAccessReader, type Entry, type ZipFile } from 'yauzl';

export const LARGEST_FILE = 2 ** 25;
const MOST_ENTRIES = 5_000_000;
/** JSON shrinks about tenfold. */
const MOST_EXPANSION = 200;

export interface ZipEntry {
  readonly name: string;
  /** Or why this one entry cannot be read. */
  readonly bytes: Result<Buffer, string>;
}

class FileReader extends RandomAccessReader {
  readonly #file: OpenFile;

  constructor(file: OpenFile) {
    super();
    this.#file = file;
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ): void {
    const count = this.#file.read(position, length).copy(buffer, offset);
    queueMicrotask(() => done(null, count));
  }
}

async function bytesOf(zip: ZipFile, file: OpenFile, entry: Entry): Promise<ZipEntry['bytes']> {
  if (Math.max(entry.uncompressedSize, entry.compressedSize) > LARGEST_FILE)
    return err('it is larger than 32 MB');
  if (!entry.canDecodeFileData()) return err('it is encrypted, or not compressed with deflate');
  try {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const stored = file.read(fileDataStart, entry.compressedSize);
    const size = entry.uncompressedSize + 64;
    const bytes =
      entry.compressionMethod === 0
        ? stored
        : inflateRawSync(stored, { maxOutputLength: size, chunkSize: size });
    return crc32(bytes) === entry.crc32 ? ok(bytes) : err('it is damaged');
  } catch {
    return err('it is damaged');
  }
}

/** The entries that `isWanted`. Throws if the zip as a whole is cut short or past a limit. */
export async function* entriesOf(
  file: OpenFile,
  label: string,
  isWanted: (name: string) => boolean,
): AsyncGenerator<ZipEntry> {
  let allowance = 2 * LARGEST_FILE + MOST_EXPANSION * file.size;
  try {
    const options = { decodeStrings: false, validateEntrySizes: false };
    const zip = await fromRandomAccessReaderPromise(new FileReader(file), file.size, options);
    if (zip.entryCount > MOST_ENTRIES) throw new Error('it has more than 5,000,000 entries');
    for await (const entry of zip.eachEntry()) {
      const name = String(entry.fileNameRaw).replaceAll('\\', '/');
      if (!isWanted(name)) continue;
      allowance -= Math.min(entry.uncompressedSize, LARGEST_FILE);
      if (allowance < 0) throw new Error(`it expands more than ${MOST_EXPANSION} times`);
      yield { name, bytes: await bytesOf(zip, file, entry) };
    }
  } catch (error) {
    throw new CodegenieError(
      'ADVISORIES_UNREADABLE',
      `${label} cannot be read as a zip: ${messageOf(error)}`,
      'download it again; the store is as it was',
    );
  }
}
