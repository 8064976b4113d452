import {
  chmodSync,
  closeSync,
  constants,
  fchmodSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { isHolderAlive, newHolderName } from './holder';
import { attempt, kindOf, signatureOf } from './inspect';
import { folderModeFor, PRIVATE_FILE_MODE } from './modes';
import { linkError, notWritable, writing } from './write-errors';

/** Whole, or in pieces. */
export type Content = string | Uint8Array | Iterable<string | Uint8Array>;

export function temporaryPathIn(folder: string): string {
  return join(folder, `.${newHolderName()}.tmp`);
}

export function isOurTemporary(name: string): boolean {
  return /^\.\d+_\d+_\w*\.tmp$/.test(name);
}

/** Removes the temporary files that killed writers left directly in a folder. */
export function removeAbandoned(folder: string): void {
  for (const name of attempt(() => readdirSync(folder)) ?? [])
    if (isOurTemporary(name) && !isHolderAlive(name)) attempt(() => rmSync(join(folder, name)));
}

/** Makes one folder, and any missing parents, unless it is there. The umask has no say in its mode. */
export function ensureFolder(path: string, fileMode: number): void {
  const kind = kindOf(path);
  if (kind === 'link') throw linkError(path);
  if (kind === 'folder') return;
  const parent = dirname(path);
  if (parent !== path && kindOf(parent) === 'missing') ensureFolder(parent, fileMode);
  writing(path, () => {
    // `recursive` lets another process make it first.
    mkdirSync(path, { recursive: true, mode: folderModeFor(fileMode) });
    chmodSync(path, folderModeFor(fileMode));
  });
}

function writeThrough(descriptor: number, content: Content, mode?: number): void {
  try {
    if (mode !== undefined) fchmodSync(descriptor, mode);
    const isWhole = typeof content === 'string' || ArrayBuffer.isView(content);
    for (const piece of isWhole ? [content] : content) writeFileSync(descriptor, piece);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes every file beside its place and only then renames them, in order: a full disk changes none. */
export function writeFilesAtomically(
  files: Iterable<readonly [path: string, content: Content]>,
  mode: number,
): void {
  const staged = new Map<string, string>();
  try {
    for (const [path, content] of files) {
      const kind = kindOf(path);
      if (kind === 'link') throw linkError(path);
      // The rename would find this out only after earlier files had been replaced.
      if (kind === 'folder') throw notWritable(path, 'EISDIR');
      const temporary = temporaryPathIn(dirname(path));
      writing(path, () => {
        const descriptor = openSync(temporary, 'wx', mode);
        staged.set(temporary, path);
        writeThrough(descriptor, content, mode);
      });
    }
    for (const [temporary, path] of staged) {
      writing(path, () => renameSync(temporary, path));
      staged.delete(temporary);
    }
  } finally {
    for (const temporary of staged.keys()) rmSync(temporary, { force: true });
  }
}

/** Replaces a file in one step, making its folder if need be. Readers see the old file or the new. */
export function writeFileAtomically(
  path: string,
  content: Content,
  mode: number = PRIVATE_FILE_MODE,
): void {
  if (kindOf(dirname(path)) === 'missing') ensureFolder(dirname(path), mode);
  writeFilesAtomically([[path, content]], mode);
}

/**
 * The signature of a file that was just written. Its time is first set back by a millisecond, so
 * that even a write in the same tick of a coarse clock changes it.
 */
export function signWritten(path: string): string | undefined {
  return attempt(() => {
    const { atimeMs, mtimeMs } = lstatSync(path);
    lutimesSync(path, atimeMs / 1000, (mtimeMs - 1) / 1000);
    return lstatSync(path).mtimeMs < mtimeMs ? signatureOf(path) : undefined;
  });
}

/** Adds to the end of a file that exists, and keeps its mode. */
export function appendToFile(path: string, content: Content): void {
  const flags =
    constants.O_WRONLY | constants.O_APPEND | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  writing(path, () => writeThrough(openSync(path, flags), content));
}
