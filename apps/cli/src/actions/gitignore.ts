import type { Host } from '@codegenie/command-line';
import { messageOf } from '@codegenie/errors';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { compileIgnoreFile } from '@codegenie/path-patterns';
import { appendToFile, kindOf, readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { join } from 'node:path';
import type { Invocation } from '../commands/base';

export type GitignoreChoice = 'offer' | 'add' | 'leave';

const MAX_BYTES = 2 ** 20;

/** A user who wrote `.codegenie/*` and `!.codegenie/config.yaml` has decided, too. */
function covers(gitignore: string): boolean {
  const decide = compileIgnoreFile(
    gitignore
      .split(/\r?\n/)
      .filter((line) => line.includes('codegenie'))
      .join('\n'),
  );
  return ['.codegenie', '.codegenie/cache'].some((folder) => decide(folder, true) !== undefined);
}

function lineToAppend(gitignore: string): string {
  const newline = gitignore.includes('\r\n') ? '\r\n' : '\n';
  return `${gitignore === '' || gitignore.endsWith('\n') ? '' : newline}.codegenie/${newline}`;
}

/** Asks on a terminal, once for each repository. An empty file in the home folder notes that we did. */
async function askOnce(host: Host, root: string): Promise<boolean> {
  if (!host.stderr.isTTY || !host.stdout.isTTY || !host.openStdin().isTTY || !host.env.HOME)
    return false;
  const note = join(
    host.env.HOME,
    '.codegenie',
    'gitignore-offers',
    bareHex(identityDigest(root)).slice(0, 32),
  );
  if (kindOf(note) !== 'missing') return false;
  try {
    writeFileAtomically(note, '');
  } catch {
    // Unable to remember the answer, we would ask on every run.
    return false;
  }
  const { confirm } = await import('../terminal/confirm');
  return confirm(host, 'Add .codegenie/ to .gitignore?');
}

/** Adds `.codegenie/` to a `.gitignore` that exists, if the user wants that. It never fails the run. */
export async function tendGitignore(
  { host, log }: Invocation,
  root: string,
  choice: Exclude<GitignoreChoice, 'leave'>,
): Promise<void> {
  const path = join(root, '.gitignore');
  if (kindOf(path) === 'missing') return;
  const bytes = readFile(path, MAX_BYTES);
  const text = bytes.ok ? bytes.value.toString() : '';
  if (covers(text)) return;
  if (choice === 'offer' && !(await askOnce(host, root))) {
    log.info('gitignore.missing_entry', {
      message: '.gitignore does not list .codegenie/; --auto-gitignore adds it',
    });
    return;
  }
  try {
    if (!bytes.ok || text.includes('\0')) throw new Error('it is not a plain, readable text file');
    appendToFile(path, lineToAppend(text));
    log.info('gitignore.appended');
  } catch (error) {
    log.warn('gitignore.append.failed', {
      message: `.gitignore was not changed: ${messageOf(error)}`,
    });
  }
}
