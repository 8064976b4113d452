import {
  cite,
  describeGaps,
  gapsFor,
  section,
  type Section,
  type WithGaps,
} from '@codegenie/answer-kit';
import type { Diagnostic } from '@codegenie/probe-contract';
import type { Context } from '../catalog/define-answer';
import { describeOwners, owners, type OwnersAnswer } from '../owners';

type Answer = WithGaps<OwnersAnswer> & {
  /** The lines of CODEOWNERS that its host skips too, if there are any. */
  readonly skipped_rules?: readonly Diagnostic[];
};

const MAYBE_UNREAD = /(?:^|\/)OWNERS$|^\.(?!git(?:hub|lab))\w+\/CODEOWNERS$/;

export async function ask(
  context: Context,
  { files }: { files: readonly string[] },
): Promise<Answer> {
  const knowledge = await context.know();
  // The `gaps` probe reads every manifest, which most questions about owners can do without.
  const withGaps = knowledge.files.some((file) => MAYBE_UNREAD.test(file))
    ? await context.know({ probes: ['ownership', 'gaps'] })
    : knowledge;
  const skipped = knowledge.outputs.ownership?.warnings.filter(
    ({ code }) => code === 'INVALID_RULE',
  );
  return {
    ...owners(knowledge, files),
    ...(skipped?.length && { skipped_rules: skipped }),
    gaps: gapsFor(withGaps, { topics: ['owners'] }),
  };
}

export function describe(answer: Answer): Section[] {
  const skipped = (answer.skipped_rules ?? []).map(({ file = '', line, message }) => [
    cite({ file, line }),
    message,
  ]);
  return [
    ...describeOwners(answer),
    ...section('Skipped rules', skipped, 5),
    ...describeGaps(answer.gaps),
  ];
}
