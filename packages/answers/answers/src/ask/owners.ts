import { describeGaps, gapsFor, type Section, type WithGaps } from '@codegenie/answer-kit';
import type { Context } from '../catalog/define-answer';
import { describeOwners, owners, type OwnersAnswer } from '../owners';

const MAYBE_UNREAD = /(?:^|\/)OWNERS$|^\.(?!git(?:hub|lab))\w+\/CODEOWNERS$/;

export async function ask(
  context: Context,
  { files }: { files: readonly string[] },
): Promise<WithGaps<OwnersAnswer>> {
  const knowledge = await context.know();
  // The `gaps` probe reads every manifest, which most questions about owners can do without.
  const withGaps = knowledge.files.some((file) => MAYBE_UNREAD.test(file))
    ? await context.know({ probes: ['ownership', 'gaps'] })
    : knowledge;
  return { ...owners(knowledge, files), gaps: gapsFor(withGaps, { topics: ['owners'] }) };
}

export function describe(answer: WithGaps<OwnersAnswer>): Section[] {
  return [...describeOwners(answer), ...describeGaps(answer.gaps)];
}
