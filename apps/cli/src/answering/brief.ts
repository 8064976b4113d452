import { withBlock, type BriefAnswer } from '@codegenie/answers';
import { CodegenieError, ExitCode } from '@codegenie/errors';
import { modeOf, prepareParent, readFile, writeFileAtomically } from '@codegenie/safe-fs';
import { isUtf8 } from 'node:buffer';
import { dirname, resolve } from 'node:path';
import type { Asking } from './asking';

const MAX_BYTES = 2 ** 24;
const NEW_FILE_MODE = 0o644;

function readDocument(path: string, name: string): string {
  const bytes = readFile(path, MAX_BYTES);
  if (bytes.ok && isUtf8(bytes.value) && !bytes.value.includes(0)) return bytes.value.toString();
  if (!bytes.ok && bytes.problem === 'missing') return '';
  if (!bytes.ok && bytes.problem === 'link')
    throw new CodegenieError(
      'OUTPUT_IS_LINK',
      `${name} is a symbolic link`,
      'name the file that it points to',
    );
  throw new CodegenieError(
    'BAD_USAGE',
    `${name} is not a readable UTF-8 text file`,
    'save it as UTF-8, or name another file',
  );
}

/** Keeps the brief as one marked block in the document `name`, which is relative to the scanned folder. */
export async function maintainBlock(
  asking: Asking,
  { markdown, gaps }: BriefAnswer,
  name: string,
  check: boolean,
): Promise<number> {
  const { root } = asking;
  const path = resolve(root, name);
  prepareParent(dirname(path), { untrustedRoot: root, fileMode: NEW_FILE_MODE, intent: 'check' });
  const before = readDocument(path, name);
  const after = withBlock(before, markdown);
  if (!after.ok)
    throw new CodegenieError(
      'BAD_USAGE',
      `${name} ${after.problem}`,
      'repair that by hand; nothing was written',
    );
  const isCurrent = after.value === before;
  if (!isCurrent && !check) writeFileAtomically(path, after.value, modeOf(path) ?? NEW_FILE_MODE);
  const outcome = check ? 'out_of_date' : 'written';
  const status = isCurrent ? 'current' : outcome;
  const said = {
    current: 'is up to date',
    written: 'was updated',
    out_of_date: 'is out of date; run the same with --write, without --check',
  }[status];
  const exitCode = await asking.reply({ file: name, status, gaps }, () => [
    { title: '', rows: [[`${name} ${said}`]] },
  ]);
  return status === 'out_of_date' ? ExitCode.Findings : exitCode;
}
