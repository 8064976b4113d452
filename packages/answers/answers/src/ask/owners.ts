import { describeGaps, gapsFor, type Section, type WithGaps } from '@codegenie/answer-kit';
import type { Context } from '../catalog/define-answer';
import { describeOwners, owners, type OwnersAnswer } from '../owners';

export async function ask(
  context: Context,
  { files }: { files: readonly string[] },
): Promise<WithGaps<OwnersAnswer>> {
  const knowledge = await context.know();
  return { ...owners(knowledge, files), gaps: gapsFor(knowledge, { topics: ['owners'] }) };
}

export function describe(answer: WithGaps<OwnersAnswer>): Section[] {
  return [...describeOwners(answer), ...describeGaps(answer.gaps)];
}
