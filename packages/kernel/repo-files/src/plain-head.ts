import { kindOf, readFile } from '@codegenie/safe-fs';

const MAX_BYTES = 1024;
const COMMIT = /^([\da-f]{40}|[\da-f]{64})\n$/;
const BRANCH = /^ref: (refs\/heads(?:\/\w[\w-]*(?:\.\d[\w-]*)*)+)\n$/;

function textOf(path: string): string {
  const bytes = readFile(path, MAX_BYTES);
  return bytes.ok ? bytes.value.toString('latin1') : '';
}

/**
 * The commit of HEAD where plain files give it, which saves starting a process. Undefined leaves it
 * to git: packed refs, reftables, linked work trees and unusual branch names.
 */
export function plainHeadOf(workTree: string): string | undefined {
  const folder = `${workTree}/.git`;
  if (kindOf(`${folder}/commondir`) !== 'missing') return undefined;
  const head = textOf(`${folder}/HEAD`);
  const branch = BRANCH.exec(head)?.[1];
  return COMMIT.exec(branch === undefined ? head : textOf(`${folder}/${branch}`))?.[1];
}
