import { literal } from '@codegenie/fleet';
import { kindOf, writeFileAtomically } from '@codegenie/safe-fs';
import { maskCredentials } from '@codegenie/sanitizer';
import { nameOf, type Case } from '@codegenie/upkeep-kit';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const NAME = 'CONFLICT.md';

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** Tells whoever opens the workspace how to finish. git is told to ignore it, so that it is not committed. */
export function writeConflictNote(
  workspace: string,
  one: Case,
  files: readonly string[],
  url: string,
  { needsSigning = false }: { needsSigning?: boolean } = {},
): void {
  const { headRefName, headRefOid, baseRefName } = one.pull;
  const path = join(workspace, NAME);
  const ref = `refs/heads/${headRefName}`;
  const push = [
    'git',
    'push',
    `--force-with-lease=${ref}:${headRefOid}`,
    maskCredentials(url),
    `HEAD:${ref}`,
  ];
  const isMerge = kindOf(join(workspace, '.git/MERGE_HEAD')) === 'file';
  const commands = [
    `git ${isMerge ? 'merge' : 'rebase'} --continue`,
    // A rebase that an agent began goes on unsigned.
    ...(needsSigning && !isMerge ? ['git rebase --gpg-sign --force-rebase origin/base'] : []),
    push.map(shellWord).join(' '),
  ];
  const text = [
    `# ${nameOf(one)} conflicts with ${literal(baseRefName)}`,
    'Nothing was pushed. These files conflict:',
    files.map((file) => `- ${literal(file)}`).join('\n'),
    'Mend them, `git add` them, and then:',
    commands.map((command) => `    ${command}`).join('\n'),
    'Delete this folder when you are done, or to give up. No run touches it.',
  ];
  mkdirSync(join(workspace, '.git/info'), { recursive: true });
  writeFileAtomically(join(workspace, '.git/info/exclude'), `/${NAME}\n`);
  // The repository may have put a link there.
  rmSync(path, { force: true, recursive: true });
  writeFileAtomically(path, `${text.join('\n\n')}\n`);
}
