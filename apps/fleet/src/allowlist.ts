import { join } from 'node:path';

/**
 * Every program that this app may run, with how to get it. It also runs Node, to scan, and for a fix
 * the package managers in `FIX_PROGRAMS` of @codegenie/fixes.
 */
export const ALLOWLIST = {
  git: 'install git with your package manager',
  gh: 'install the GitHub CLI (gh), and run "gh auth login"',
};

/** Only `summarize`, `dispatch`, `campaign` and `fix` use this: the sandbox, and an agent or a command that the user named. */
export function allowlistWith(program: string, installHint: string): Record<string, string> {
  return { bwrap: 'install bubblewrap', [program]: installHint };
}

export const APP_FOLDER = join(__dirname, '..');

/** How this app is run as one of its own scanning processes. */
export const SCANNER = { script: join(__dirname, '../dist/main.js'), args: ['--serve-scans'] };
