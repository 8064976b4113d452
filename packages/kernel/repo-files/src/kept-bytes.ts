// What was read for fingerprints is kept, to save the parsers reading it again. It lies in a few
// large blocks of shared memory, so that a second thread can have it without a copy.

const LIMIT = { bytes: 48 * 2 ** 20, bytesPerFile: 2 ** 19 };
const BLOCK_BYTES = 4 * 2 ** 20;

export type Allocate = (length: number) => Buffer;

export class KeptBytes {
  readonly #byFingerprint = new Map<string, Buffer>();
  #block = new SharedArrayBuffer(0);
  #filled = 0;
  #total = 0;

  /** Room for a file that is about to be read and offered. */
  readonly allocate: Allocate = (length) => {
    if (!this.#hasRoomFor(length)) return Buffer.allocUnsafe(length);
    if (this.#filled + length > this.#block.byteLength) {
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
