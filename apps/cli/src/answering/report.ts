import { sized } from '@codegenie/command-line';
import { NEEDS, report } from '@codegenie/answers';
import { modeOf, prepareParent, writeFileAtomically } from '@codegenie/safe-fs';
import { resolve } from 'node:path';
import { build } from '../build';
import type { Asking } from './asking';

const NEW_FILE_MODE = 0o644;

export async function answerReport(
  asking: Asking,
  output: string,
  title: string | undefined,
): Promise<number> {
  const knowledge = await asking.know(NEEDS.report);
  const page = report(knowledge, {
    title,
    commit: knowledge.gitCommit,
    toolVersion: build.version,
  });
  const file = resolve(output);
  // Only links inside the scanned folder are refused: `/tmp` on macOS is one of the user's own.
  prepareParent(file, { untrustedRoot: knowledge.root, fileMode: NEW_FILE_MODE, intent: 'check' });
  writeFileAtomically(file, page, modeOf(file) ?? NEW_FILE_MODE);
  return asking.reply({ file, bytes: Buffer.byteLength(page) }, ({ bytes }) => [
    { title: '', rows: [[`Wrote ${output} (${sized(bytes)})`]] },
  ]);
}
