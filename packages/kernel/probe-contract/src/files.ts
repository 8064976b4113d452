import type { Result } from '@codegenie/errors';
import type { Diagnostic } from './output';

export type Role = 'main' | 'example' | 'fixture' | 'vendored';

/** Why a reader gave up on a file. The caller knows which file it was. */
export type ReadProblem = Omit<Diagnostic, 'file'>;

/** A pure function from a file's bytes to JSON facts. Its results are remembered by content. */
export interface FileReader<Facts> {
  /** Unique within a probe. */
  readonly id: string;
  /** Whatever else the result depends on, such as `tsx` against `ts`. */
  readonly dialect?: string;
  parse(bytes: Uint8Array): Result<Facts, ReadProblem> | Promise<Result<Facts, ReadProblem>>;
}

/** Something in the repository whose content was not scanned. */
export type Gap = {
  readonly file: string;
  readonly reason:
    'submodule' | 'nested_repository' | 'symlink' | 'sparse' | 'unreadable' | 'too_large';
};

export type ListingReport = {
  readonly gaps: readonly Gap[];
  /** For example, why there is no commit. */
  readonly warnings: readonly Diagnostic[];
};

/** What became of a probe's inputs. A remembered parse counts like a fresh one. */
export type FileCounts = {
  readonly matched: number;
  readonly parsed: number;
  readonly failed: number;
  readonly tooLarge: number;
  readonly unreadable: readonly string[];
};

/**
 * A probe's only way into the repository. Paths are relative and `/`-separated. Reading a path
 * that was neither declared nor followed throws, because the cache key would not cover it.
 */
export interface ProbeFiles {
  /** The declared files, `names:` ones included, sorted. With globs, only those that match. */
  list(...globs: string[]): readonly string[];
  /** Whether `list()` holds this path. */
  has(path: string): boolean;
  roleOf(path: string): Role;
  read(path: string): Promise<Result<Uint8Array, Diagnostic>>;
  /** Like `read`, decoded: UTF-8 or UTF-16, without a BOM, with `\n` line ends. */
  text(path: string): Promise<Result<string, Diagnostic>>;
  /** Runs `reader` on the file, unless it has already seen the same content. */
  parse<Facts>(path: string, reader: FileReader<Facts>): Promise<Result<Facts, Diagnostic>>;
  /** Makes one more file readable and says whether it exists. The cache checks either answer again. */
  follow(path: string): Promise<boolean>;
  /** What the listing left out. Needs the input `listing:report`. */
  listingReport(): ListingReport;
}
