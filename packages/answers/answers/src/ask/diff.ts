import type { Context, Description } from '../catalog/define-answer';
import { describeDiff, diffMarkdown } from '../diff/describe';
import { diff, type DiffAnswer } from '../diff/diff';

interface Input {
  readonly from: string;
  /** By default, the work tree. */
  readonly to?: string;
  readonly all?: boolean;
  readonly format?: 'text' | 'markdown';
}

export async function ask(context: Context, { from, to, all }: Input): Promise<DiffAnswer> {
  return diff(await context.know({ ref: from }), await context.know({ ref: to }), { all });
}

export function describe(answer: DiffAnswer, { format }: Input): Description {
  return format === 'markdown' ? diffMarkdown(answer) : describeDiff(answer);
}
