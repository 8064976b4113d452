import { CodegenieError, err, type Result } from '@codegenie/errors';
import { bareHex } from '@codegenie/hashing';
import type { FileReader, ReadProblem } from '@codegenie/probe-contract';
import { sanitizeValue } from '@codegenie/sanitizer';

/** Where memos are kept. A damaged one must read as absent. */
export interface MemoStore {
  read(name: string): Buffer | undefined;
  write(name: string, body: Uint8Array | (() => Iterable<string>)): Promise<void>;
}

type Parsed<Facts> = Result<Facts, ReadProblem>;

const PIECE_LENGTH = 2 ** 16;
const CRASHED: ReadProblem = { code: 'READER_FAILED', message: 'the reader failed on this file' };

async function runReader<Facts>(
  reader: FileReader<Facts>,
  bytes: Uint8Array,
): Promise<Parsed<Facts>> {
  try {
    return await reader.parse(bytes);
  } catch (error) {
    // That is a fault of the installation, and must not be remembered as one of the file.
    if (error instanceof CodegenieError && error.code === 'PARSER_UNAVAILABLE') throw error;
    return err(CRASHED);
  }
}

/**
 * One probe's per-file results: a line with the code digest, then a line of `key\tJSON` for each.
 * They stay as text until asked for, so a fresh result and a remembered one cannot differ.
 */
export class ParseMemo {
  readonly #store: MemoStore | undefined;
  readonly #name: string;
  readonly #codeDigest: string;
  readonly #used = new Map<string, string>();
  #stored: Map<string, string> | undefined;
  #hasNewEntries = false;

  constructor(store: MemoStore | undefined, probeName: string, codeDigest: string) {
    this.#store = store;
    this.#name = `parse-v1-${probeName}`;
    this.#codeDigest = codeDigest;
  }

  recall<Facts>(reader: FileReader<Facts>, fingerprint: string): Parsed<Facts> | undefined {
    const key = keyOf(reader, fingerprint);
    const text = this.#used.get(key) ?? (this.#stored ??= this.#load()).get(key);
    if (text === undefined) return undefined;
    this.#used.set(key, text);
    return JSON.parse(text) as Parsed<Facts>;
  }

  async parse<Facts>(
    reader: FileReader<Facts>,
    fingerprint: string,
    bytes: Uint8Array,
  ): Promise<Parsed<Facts>> {
    const clean = sanitizeValue(await runReader(reader, bytes));
    const text = JSON.stringify(
      clean.ok
        ? clean.value
        : err({
            code: 'SECRET_FIELD',
            message: `the reader returned a secret-shaped field at ${clean.problem.pointer}`,
          }),
    );
    this.#used.set(keyOf(reader, fingerprint), text);
    this.#hasNewEntries = true;
    return JSON.parse(text) as Parsed<Facts>;
  }

  /** Writes the entries that this run used, and so drops the rest. */
  async save(): Promise<void> {
    if (!this.#store || (!this.#hasNewEntries && this.#used.size === (this.#stored?.size ?? 0)))
      return;
    await this.#store.write(this.#name, () => this.#pieces());
  }

  *#pieces(): Generator<string> {
    let piece = this.#codeDigest;
    for (const [key, text] of this.#used) {
      piece += `\n${key}\t${text}`;
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = '';
    }
    yield piece;
  }

  #load(): Map<string, string> {
    const lines = this.#store?.read(this.#name)?.toString().split('\n') ?? [];
    const entries = new Map<string, string>();
    if (lines.shift() !== this.#codeDigest) return entries;
    for (const line of lines) {
      const tab = line.indexOf('\t');
      if (tab > 0) entries.set(line.slice(0, tab), line.slice(tab + 1));
    }
    return entries;
  }
}

function keyOf(reader: FileReader<unknown>, fingerprint: string): string {
  return bareHex(fingerprint) + JSON.stringify([reader.id, reader.dialect ?? '']);
}
