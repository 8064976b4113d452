// The files beside a campaign file that its commands use.
import { CodegenieError } from '@codegenie/errors';
import { identityDigest } from '@codegenie/hashing';
import { isExecutable, kindOf, listFolder, readFile, realPathOf } from '@codegenie/safe-fs';
import { join } from 'node:path';

const MOST_FILES = 10_000;
const LARGEST_FILE_BYTES = 2 ** 28;
/** Tools write to these by themselves, and what they hold follows from the files beside them. */
const DERIVED = ['.git', 'node_modules', '__pycache__', '.DS_Store'];

/** Undefined unless it is a file, or a link to one, that can be read. */
export function bytesOf(path: string): Buffer | undefined {
  const read = readFile(realPathOf(path) ?? path, LARGEST_FILE_BYTES);
  return read.ok ? read.value : undefined;
}

/** Each file's name below `top`, which is '' if that is itself a file. Links are followed. */
function* filesBelow(top: string, name = '', above: readonly string[] = []): Generator<string> {
  const real = realPathOf(join(top, name));
  if (real === undefined || above.includes(real)) return;
  if (kindOf(real) === 'file') yield name;
  const entries = kindOf(real) === 'folder' ? (listFolder(real) ?? []) : [];
  for (const { name: entry } of entries)
    if (!DERIVED.includes(entry)) yield* filesBelow(top, join(name, entry), [...above, real]);
}

/** It changes with the content of a file, or of anything in a folder, but not with where they are. */
export function fingerprintOf(path: string): string {
  const files: unknown[] = [];
  for (const name of filesBelow(path)) {
    const file = join(path, name);
    const bytes = bytesOf(file);
    if (!bytes || files.length === MOST_FILES)
      throw new CodegenieError(
        'CONFIG_BAD_VALUE',
        bytes
          ? `the campaign uses ${path}, which holds over ${MOST_FILES} files`
          : `the campaign uses ${file}, which is unreadable or too large`,
        'name only the files that it needs, or give it a folder of its own',
      );
    files.push([name, isExecutable(file), identityDigest(bytes)]);
  }
  return identityDigest(JSON.stringify(files));
}
