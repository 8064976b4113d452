import { CodegenieError, err, type Result } from '@codegenie/errors';
import type { FileReader, ReadProblem } from '@codegenie/probe-contract';
import { createSanitizer } from '@codegenie/sanitizer';

export type MemoBody = Uint8Array | (() => Iterable<string>);

/** Where memos are kept. A damaged one must read as absent. */
export interface MemoStore {
  read(name: string): Buffer | undefined;
  write(name: string, body: MemoBody): Promise<void>;
  remove?(names: readonly string[]): Promise<void>;
}

/** A reader's result, with the JSON text that it is remembered as. */
export interface Parse<Facts> {
  readonly result: Result<Facts, ReadProblem>;
  readonly text: string;
}

const PIECE_LENGTH = 2 ** 16;
const CRASHED: ReadProblem = { code: 'READER_FAILED', message: 'the reader failed on this file' };

export function parseFrom<Facts>(text: string): Parse<Facts> {
  return { text, result: JSON.parse(text) as Result<Facts, ReadProblem> };
}

/** The result of a file on which a reader threw. */
export function crashed(error: unknown): Result<never, ReadProblem> {
  // That is a fault of the installation, and must not be remembered as one of the file.
  if (error instanceof CodegenieError && error.code === 'PARSER_UNAVAILABLE') throw error;
  return err(CRASHED);
}

async function runReader(reader: FileReader<unknown>, bytes: Uint8Array): Promise<unknown> {
  try {
    return await reader.parse(bytes);
  } catch (error) {
    return crashed(error);
  }
}

/** Runs readers for all probes of a run. Two that use the same reader share its results. */
export class Parser {
  readonly #sanitize = createSanitizer();
  readonly #done = new WeakMap<FileReader<unknown>, Map<string, string>>();

  recall(reader: FileReader<unknown>, fingerprint: string): string | undefined {
    return this.#done.get(reader)?.get(fingerprint);
  }

  /** The result has been through JSON, so that a fresh one and a remembered one cannot differ. */
  async parse<Facts>(reader: FileReader<Facts>, bytes: Uint8Array): Promise<Parse<Facts>> {
    return this.accept(JSON.stringify(await runReader(reader, bytes)));
  }

  share(reader: FileReader<unknown>, fingerprint: string, text: string): void {
    const done = this.#done.get(reader) ?? new Map<string, string>();
    this.#done.set(reader, done.set(fingerprint, text));
  }

  /** Sanitizes what a reader gave. */
  accept<Facts>(text: string): Parse<Facts> {
    const parse = parseFrom<Facts>(text);
    const clean = this.#sanitize(parse.result);
    if (clean.ok && clean.value === parse.result) return parse;
    if (clean.ok) return parseFrom(JSON.stringify(clean.value));
    const message = `the reader returned a secret-shaped field at ${clean.problem.pointer}`;
    return parseFrom(JSON.stringify(err({ code: 'SECRET_FIELD', message })));
  }
}

/** Per-file results, as text: a line with the code digest, then a line of `key\tJSON` for each. */
export class ParseMemo {
  readonly name: string;
  readonly #store: MemoStore | undefined;
  readonly #codeDigest: string;
  readonly #used = new Map<string, string>();
  #stored: Map<string, string> | undefined;
  #hasNewEntries = false;

  constructor(store: MemoStore | undefined, name: string, codeDigest: string) {
    this.#store = store;
    this.name = name;
    this.#codeDigest = codeDigest;
  }

  recall(key: string): string | undefined {
    const text = this.#used.get(key) ?? (this.#stored ??= this.#load()).get(key);
    if (text !== undefined) this.#used.set(key, text);
    return text;
  }

  add(key: string, text: string): void {
    this.#used.set(key, text);
    this.#hasNewEntries = true;
  }

  /** The entries that were used, and so not the rest. Undefined if that is what is stored. */
  changedBody(): MemoBody | undefined {
    const isSame = !this.#hasNewEntries && this.#used.size === (this.#stored?.size ?? 0);
    return isSame ? undefined : (): Iterable<string> => this.#pieces();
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
    const lines = this.#store?.read(this.name)?.toString().split('\n') ?? [];
    const entries = new Map<string, string>();
    if (lines.shift() !== this.#codeDigest) return entries;
    for (const line of lines) {
      const tab = line.indexOf('\t');
      if (tab > 0) entries.set(line.slice(0, tab), line.slice(tab + 1));
    }
    return entries;
  }
}

/** What a `ParseMemo` knows a result by. */
export function keyOf(
  { id, dialect = '' }: Omit<FileReader<unknown>, 'parse'>,
  fingerprint: string,
): string {
  return JSON.stringify([fingerprint, id, dialect]);
}
