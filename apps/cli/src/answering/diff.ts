import { describeDiff, diff, diffMarkdown, NEEDS, type DiffAnswer } from '@codegenie/answers';
import type { Asking } from './asking';

interface Sides {
  readonly from: string;
  /** By default, the work tree. */
  readonly to?: string;
  readonly all?: boolean;
}

export async function findDiff(asking: Asking, { from, to, all }: Sides): Promise<DiffAnswer> {
  return diff(
    await asking.know(NEEDS.diff, { ref: from }),
    await asking.know(NEEDS.diff, { ref: to }),
    { all },
  );
}

export async function answerDiff(
  asking: Asking,
  sides: Sides,
  format: 'text' | 'markdown',
): Promise<number> {
  return asking.reply(
    await findDiff(asking, sides),
    format === 'markdown' ? diffMarkdown : describeDiff,
  );
}
