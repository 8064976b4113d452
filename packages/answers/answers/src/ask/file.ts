import { describeGaps, type Section, type WithGaps } from '@codegenie/answer-kit';
import type { Context } from '../catalog/define-answer';
import { describeFile, file, type FileAnswer } from '../file';
import { gapsAround } from '../impact/gaps';
import { textReaderIn } from '../symbols/source-text';
import { knowWithSetAside } from '../symbols/with-set-aside';

export async function ask(
  context: Context,
  { path }: { path: string },
): Promise<WithGaps<FileAnswer>> {
  const { knowledge } = await knowWithSetAside(context);
  const answer = file(knowledge, path, { read: textReaderIn(knowledge.root) });
  return { ...answer, gaps: gapsAround(knowledge, [answer.file]) };
}

export function describe(answer: WithGaps<FileAnswer>): Section[] {
  return [...describeFile(answer), ...describeGaps(answer.gaps)];
}
