import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from './inspect';
import { writing } from './write-errors';

export interface ScratchFolder {
  readonly path: string;
  remove(): void;
}

/** A private temporary folder. If `remove` is not called, it goes when the process exits. */
export function makeScratchFolder(): ScratchFolder {
  const path = writing(tmpdir(), () => mkdtempSync(join(tmpdir(), 'codegenie-')));
  const remove = (): void => {
    process.off('exit', remove);
    attempt(() => rmSync(path, { recursive: true, force: true }));
  };
  process.on('exit', remove);
  return { path, remove };
}
