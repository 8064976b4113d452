import { chmodSync, constants, lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { ensureFolder } from './atomic-write';
import { attempt, isInside, kindOf, permits, realPathOf } from './inspect';
import { folderModeFor } from './modes';
import { linkError } from './write-errors';

interface ParentOptions {
  /** Links below this resolved folder are refused. Elsewhere they are the user's own, like `/tmp` on macOS. */
  readonly untrustedRoot: string;
  readonly fileMode: number;
  /** `check` writes nothing, and `own` also resets the mode of a folder that exists. */
  readonly intent: 'check' | 'create' | 'own';
}

/** Readies the absolute `path` to hold output, refusing a link at it or on the untrusted way to it. */
export function prepareParent(
  path: string,
  { untrustedRoot, fileMode, intent }: ParentOptions,
): void {
  for (let step = path; step !== dirname(step); step = dirname(step)) {
    if (kindOf(step) !== 'link') continue;
    if (step === path || isInside(untrustedRoot, realPathOf(dirname(step)) ?? ''))
      throw linkError(step);
  }
  if (intent === 'check') return;
  ensureFolder(path, fileMode);
  const mode = folderModeFor(fileMode);
  if (
    intent === 'own' &&
    (lstatSync(path).mode & 0o777) !== mode &&
    permits(path, constants.W_OK)
  ) {
    attempt(() => chmodSync(path, mode));
  }
}
