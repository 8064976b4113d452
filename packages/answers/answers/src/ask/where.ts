import { describeGaps, gapsFor, type Section, type WithGaps } from '@codegenie/answer-kit';
import type { Context } from '../catalog/define-answer';
import { unlessFound } from '../unless-found';
import { describeWhere, where, type WhereAnswer } from '../where';

export async function ask(
  context: Context,
  { symbol }: { symbol: string },
): Promise<WithGaps<WhereAnswer>> {
  const knowledge = await context.know();
  const gaps = gapsFor(knowledge, { topics: ['imports'] });
  const answer = unlessFound(
    () => where(knowledge, symbol),
    `it is not known whether "${symbol}" is exported: no file that could be read exports it`,
    () => gaps,
  );
  return { ...answer, gaps };
}

export function describe(answer: WithGaps<WhereAnswer>): Section[] {
  return [...describeWhere(answer), ...describeGaps(answer.gaps)];
}
