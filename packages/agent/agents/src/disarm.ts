import { CodegenieError } from '@codegenie/errors';
import { kindOf } from '@codegenie/safe-fs';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Data, and the marks of an operation under way. Nothing here can name a program or another repository. */
const KEPT =
  /^(?:HEAD|objects|refs|packed-refs|index|logs|rebase-merge|rebase-apply|(?:ORIG|MERGE|REBASE|CHERRY_PICK|REVERT)_HEAD|MERGE_(?:MSG|MODE))$/;
const DROPPED_WITHIN = [
  'objects/info',
  'refs/replace',
  'rebase-merge/strategy',
  'rebase-merge/strategy_opts',
  'rebase-merge/gpg_sign_opt',
];

const remove = (path: string): void => rmSync(path, { recursive: true, force: true });

/** Paths are bytes here, as a name need not be UTF-8. */
function sweep(folder: Buffer, isUnwanted: (name: string, isPlain: boolean) => boolean): void {
  // Or a folder that was made unreadable would hide what is in it.
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true, encoding: 'buffer' })) {
    const path = Buffer.concat([folder, Buffer.from('/'), entry.name]);
    if (isUnwanted(String(entry.name), entry.isFile() || entry.isDirectory()))
      rmSync(path, { recursive: true, force: true });
    else if (entry.isDirectory()) sweep(path, isUnwanted);
  }
}

/**
 * Makes it safe to run git in a workspace that another program has had: its config and hooks go, as
 * do links out of `.git`, borrowed objects and any repository inside it. Its commits and files stay.
 * Call it only once that program has ended.
 */
export function disarm(workspace: string, objectFormat: 'sha1' | 'sha256'): void {
  const gitFolder = join(workspace, '.git');
  if (kindOf(workspace) === 'folder') chmodSync(workspace, 0o700);
  if (kindOf(workspace) !== 'folder' || kindOf(gitFolder) !== 'folder')
    throw new CodegenieError(
      'GIT_FAILED',
      "the workspace's repository was removed or replaced",
      'run it again',
    );
  sweep(Buffer.from(gitFolder), (_, isPlain) => !isPlain);
  for (const name of readdirSync(gitFolder)) if (!KEPT.test(name)) remove(join(gitFolder, name));
  for (const name of DROPPED_WITHIN) remove(join(gitFolder, name));
  const todo = join(gitFolder, 'rebase-merge/git-rebase-todo');
  if (kindOf(todo) === 'file')
    writeFileSync(todo, readFileSync(todo, 'utf8').replace(/^\s*(?:x|exec)\s.*$/gm, ''));
  const version = objectFormat === 'sha1' ? '0' : '1\n[extensions]\n\tobjectformat = sha256';
  writeFileSync(
    join(gitFolder, 'config'),
    `[core]\n\tbare = false\n\tlogallrefupdates = true\n\trepositoryformatversion = ${version}\n`,
  );
  for (const entry of readdirSync(workspace, { withFileTypes: true, encoding: 'buffer' })) {
    if (entry.isDirectory() && String(entry.name) !== '.git')
      sweep(
        Buffer.concat([Buffer.from(`${workspace}/`), entry.name]),
        (name) => name.toLowerCase() === '.git',
      );
  }
}
