// The repository as a value: what is on disk, with the changes so far laid over it.
import { CodegenieError } from '@codegenie/errors';
import { decodeText } from '@codegenie/parsers/text';
import { compileGlobs } from '@codegenie/path-patterns';
import { readFile } from '@codegenie/safe-fs';
import { join } from 'node:path';

export const LARGEST_FILE = 256 * 2 ** 20;

export interface FileChange {
  /** Relative to the repository's root. */
  readonly file: string;
  /** Undefined for a new file. */
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array;
}

export interface Files {
  /** Sorted paths. Without a glob, all of them. */
  list(...globs: string[]): readonly string[];
  has(file: string): boolean;
  read(file: string): Buffer;
  /** Without a byte order mark, and with `\n` for line ends. */
  text(file: string): string;
  with(file: string, bytes: Uint8Array): Files;
  /** Saves the text as the file was saved: with its encoding, byte order mark and line ends. */
  withText(file: string, text: string): Files;
  changes(): FileChange[];
}

function savedLike(old: Buffer | undefined, text: string): Buffer {
  if (old === undefined) return Buffer.from(text);
  const mark = old.toString('hex', 0, 3);
  const isWide = /^(?:fffe|feff)/.test(mark);
  const firstEnd = /\r?\n/.exec(old.toString('latin1').replaceAll('\0', ''))?.[0] ?? '\n';
  const ended = text.replace(/\r?\n/g, firstEnd);
  if (!isWide) return Buffer.from(mark === 'efbbbf' ? `\uFEFF${ended}` : ended);
  const wide = Buffer.from(`\uFEFF${ended}`, 'utf16le');
  return mark.startsWith('feff') ? wide.swap16() : wide;
}

interface Disk {
  readonly paths: ReadonlySet<string>;
  read(file: string): Buffer;
}

function overlay(disk: Disk, changed: ReadonlyMap<string, Buffer>): Files {
  const added = [...changed.keys()].filter((file) => !disk.paths.has(file));
  const has = (file: string): boolean => changed.has(file) || disk.paths.has(file);
  const read = (file: string): Buffer => changed.get(file) ?? disk.read(file);
  const text = (file: string): string => decodeText(read(file)).replaceAll('\r\n', '\n');
  let paths: string[] | undefined;
  const files: Files = {
    list(...globs) {
      paths ??= [...disk.paths, ...added].sort();
      return globs.length === 0 ? paths : paths.filter(compileGlobs(globs));
    },
    has,
    read,
    text,
    with: (file, bytes) => overlay(disk, new Map(changed).set(file, Buffer.from(bytes))),
    withText(file, next) {
      if (!has(file)) return files.with(file, savedLike(undefined, next));
      return next === text(file) ? files : files.with(file, savedLike(read(file), next));
    },
    changes: () =>
      [...changed.keys()].sort().flatMap((file) => {
        const before = disk.paths.has(file) ? disk.read(file) : undefined;
        return before?.equals(read(file)) ? [] : { file, before, after: read(file) };
      }),
  };
  return files;
}

/** Each file is read once, so that all of a plan is made from the same bytes. */
export function filesIn(root: string, listed: readonly string[]): Files {
  const paths = new Set(listed);
  const known = new Map<string, Buffer>();
  function read(file: string): Buffer {
    const remembered = known.get(file);
    if (remembered) return remembered;
    const found = paths.has(file) ? readFile(join(root, file), LARGEST_FILE) : undefined;
    if (!found?.ok)
      throw new CodegenieError(
        'PATH_UNREADABLE',
        `cannot read ${file} (${(found?.problem ?? 'missing').replaceAll('_', ' ')})`,
        'it has to be a regular file that git does not ignore',
      );
    known.set(file, found.value);
    return found.value;
  }
  return overlay({ paths, read }, new Map());
}
