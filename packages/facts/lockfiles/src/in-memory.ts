import { err, type Result } from '@codegenie/errors';
import type { Diagnostic, FileReader } from '@codegenie/probe-contract';
import { compileGlobs } from '@codegenie/path-patterns';
import type { FileSource } from './repository';

/** A repository made of these files, by relative path. Every one has the role `main`. */
export function inMemory(files: Readonly<Record<string, string | Uint8Array>>): FileSource {
  const contents = new Map(Object.entries(files));
  const paths = [...contents.keys()].sort();
  return {
    list: (...globs) => (globs.length === 0 ? paths : paths.filter(compileGlobs(globs))),
    has: (path) => contents.has(path),
    follow: (path) => Promise.resolve(contents.has(path)),
    roleOf: () => 'main',
    parse: async <Facts>(
      path: string,
      reader: FileReader<Facts>,
    ): Promise<Result<Facts, Diagnostic>> => {
      const content = contents.get(path);
      if (content === undefined)
        return err({
          code: 'FILE_MISSING',
          message: 'the file is not in the repository',
          file: path,
        });
      const parsed = await reader.parse(Buffer.from(content));
      return parsed.ok ? parsed : err({ ...parsed.problem, file: path });
    },
  };
}
