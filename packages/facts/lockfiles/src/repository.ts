import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import type { Format } from './format';

/** Where files come from: a probe's `ctx.files`, or anything like it. */
export type FileSource = Pick<ProbeFiles, 'list' | 'has' | 'follow' | 'parse' | 'roleOf'>;

/** What an ecosystem sees of a repository. A file that cannot be read costs one warning and gives nothing. */
export interface Repository extends Pick<FileSource, 'list' | 'has' | 'follow'> {
  /** A path that is not among the declared files must be followed first. */
  read<Facts>(format: Format<Facts>, path: string): Promise<Facts | undefined>;
  /** Every readable file of a format, by path, in order. */
  readAll<Facts>(format: Format<Facts>): Promise<ReadonlyMap<string, Facts>>;
  warn(warning: Diagnostic): void;
}

export function openRepository(files: FileSource): {
  repository: Repository;
  warnings: () => Diagnostic[];
} {
  const warnings = new Map<string, Diagnostic>();
  const parsed = new Map<string, Promise<unknown>>();
  const warn = (warning: Diagnostic): void =>
    void warnings.set(
      JSON.stringify([warning.file, warning.line, warning.code, warning.message]),
      warning,
    );

  async function parse<Facts>(format: Format<Facts>, path: string): Promise<Facts | undefined> {
    const result = await files.parse(path, format);
    if (!result.ok) warn(result.problem);
    return result.ok ? result.value : undefined;
  }

  function read<Facts>(format: Format<Facts>, path: string): Promise<Facts | undefined> {
    const key = `${format.id}\0${path}`;
    if (!parsed.has(key)) parsed.set(key, parse(format, path));
    return parsed.get(key) as Promise<Facts | undefined>;
  }

  async function readAll<Facts>(format: Format<Facts>): Promise<Map<string, Facts>> {
    const all = new Map<string, Facts>();
    for (const path of files.list(...format.files)) {
      const facts = await read(format, path);
      if (facts !== undefined) all.set(path, facts);
    }
    return all;
  }

  const repository: Repository = {
    list: (...globs) => files.list(...globs),
    has: (path) => files.has(path),
    follow: (path) => files.follow(path),
    read,
    readAll,
    warn,
  };
  return { repository, warnings: () => [...warnings.values()] };
}
