// What was read for fingerprints is kept, to save the parsers reading it again.

const LIMIT = { bytes: 48 * 2 ** 20, bytesPerFile: 2 ** 19 };
const BLOCK_BYTES = 4 * 2 ** 20;

export type Allocate = (length: number) => Buffer;

export class KeptBytes {
  readonly #byFingerprint = new Map<string, Buffer>();
  #block: SharedArrayBuffer | undefined;
  #filled = 0;
  #total = 0;

  /** Room for a file that is about to be read and offered, where a second thread can have it without a copy. */
  readonly allocateShared: Allocate = (length) => {
    if (!this.#hasRoomFor(length)) return Buffer.allocUnsafe(length);
    if (!this.#block || this.#filled + length > BLOCK_BYTES) {
      this.#block = new SharedArrayBuffer(BLOCK_BYTES);
      this.#filled = 0;
    }
    this.#filled += length;
    return Buffer.from(this.#block, this.#filled - length, length);
  };

  offer(fingerprint: string, bytes: Buffer): void {
    if (!this.#hasRoomFor(bytes.length)) return;
    this.#byFingerprint.set(fingerprint, bytes);
    this.#total += bytes.length;
  }

  get(fingerprint: string): Buffer | undefined {
    return this.#byFingerprint.get(fingerprint);
  }

  #hasRoomFor(length: number): boolean {
    return length <= LIMIT.bytesPerFile && this.#total < LIMIT.bytes;
  }
}
