import { err, ok, type Result } from '@codegenie/errors';
import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { compileGlobs } from '@codegenie/path-patterns';
import type { FileSource } from './repository';

/** A repository made of these files, by relative path. Every one has the role `main`. */
export function inMemory(
  files: Readonly<Record<string, string | Uint8Array>>,
): FileSource & Pick<ProbeFiles, 'read'> {
  const contents = new Map(Object.entries(files));
  const paths = [...contents.keys()].sort();
  function read(file: string): Result<Uint8Array, Diagnostic> {
    const content = contents.get(file);
    return content === undefined
      ? err({ code: 'FILE_MISSING', message: 'the file is not in the repository', file })
      : ok(Buffer.from(content));
  }
  return {
    read: (path) => Promise.resolve(read(path)),
    list: (...globs) => (globs.length === 0 ? paths : paths.filter(compileGlobs(globs))),
    has: (path) => contents.has(path),
    follow: (path) => Promise.resolve(contents.has(path)),
    roleOf: () => 'main',
    parse: async <Facts>(
      path: string,
      reader: FileReader<Facts>,
    ): Promise<Result<Facts, Diagnostic>> => {
      const bytes = read(path);
      if (!bytes.ok) return bytes;
      const parsed = await reader.parse(bytes.value);
      return parsed.ok ? parsed : err({ ...parsed.problem, file: path });
    },
  };
}
