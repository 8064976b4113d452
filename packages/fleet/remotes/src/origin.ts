import { kindOf, readFile } from '@codegenie/safe-fs';
import { join, resolve } from 'node:path';

const REMOTE_URL = /^\s*\[remote "([^"]*)"\][^[]*?^\s*url\s*=\s*"?([^"\r\n]*?)"?\s*$/gim;

function textAt(path: string): string {
  const read = readFile(path, 2 ** 20);
  return read.ok ? String(read.value) : '';
}

export function isClone(folder: string): boolean {
  return kindOf(join(folder, '.git')) !== 'missing';
}

/** A linked worktree's `.git` is a file, and its config is its main clone's. */
function commonFolderOf(clone: string): string {
  const pointer = /^gitdir: (.+)/.exec(textAt(join(clone, '.git')))?.[1];
  const own = resolve(clone, pointer ?? '.git');
  return resolve(own, textAt(join(own, 'commondir')).trim());
}

/**
 * The remote that a clone stands for, as written in its config: `origin`, or else the first.
 * It only names the repository, and asking git would cost a process for each line of the list.
 */
export function originOf(clone: string): { name: string; url: string } | undefined {
  const remotes = Array.from(
    textAt(join(commonFolderOf(clone), 'config')).matchAll(REMOTE_URL),
    ([, name = '', url = '']) => ({ name, url }),
  );
  return remotes.find(({ name }) => name === 'origin') ?? remotes[0];
}
