import { describeGaps } from '@codegenie/answer-kit';
import { sized } from '@codegenie/command-line';
import { ANSWERS } from '@codegenie/answers/catalog';
import { modeOf, prepareParent, writeFileAtomically } from '@codegenie/safe-fs';
import { resolve } from 'node:path';
import { build } from '../build';
import { fixedTime } from '../source-date';
import type { Asking } from './asking';

const NEW_FILE_MODE = 0o644;

export async function writeReport(
  asking: Asking,
  output: string,
  title: string | undefined,
): Promise<number> {
  const { html, gaps } = await ANSWERS.report.ask(asking.repository, {
    title,
    toolVersion: build.version,
    time: fixedTime(asking.host.env.SOURCE_DATE_EPOCH),
  });
  const file = resolve(output);
  // Only links inside the scanned folder are refused: `/tmp` on macOS is one of the user's own.
  prepareParent(file, { untrustedRoot: asking.root, fileMode: NEW_FILE_MODE, intent: 'check' });
  writeFileAtomically(file, html, modeOf(file) ?? NEW_FILE_MODE);
  const bytes = Buffer.byteLength(html);
  return asking.reply({ file, bytes, gaps }, () => [
    { title: '', rows: [[`Wrote ${output} (${sized(bytes)})`]] },
    ...describeGaps(gaps),
  ]);
}
