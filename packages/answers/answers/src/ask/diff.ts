import { CodegenieError } from '@codegenie/errors';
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

/** As in git, `a..b` is `a b`, an end that is left out is HEAD, and `a...` starts at the merge base. */
async function endsOf(context: Context, { from, to }: Input): Promise<Pick<Input, 'from' | 'to'>> {
  const [, start, dots, end] = /^(.*?)(\.{2,3})(.*)$/.exec(from) ?? [];
  if (dots === undefined || to !== undefined) return { from, to };
  const ends = { from: start || 'HEAD', to: end || 'HEAD' };
  if (dots === '..') return ends;
  if (ends.to === 'HEAD') return { ...ends, from: (await context.changesSince(ends.from)).base };
  throw new CodegenieError(
    'BAD_USAGE',
    `"${from}" has three dots, and does not end at HEAD`,
    `give two refs: "$(git merge-base ${ends.from} ${ends.to})" ${ends.to}`,
  );
}

export async function ask(context: Context, input: Input): Promise<DiffAnswer> {
  const { from, to } = await endsOf(context, input);
  const { all } = input;
  return diff(await context.know({ ref: from }), await context.know({ ref: to }), { all });
}

export function describe(answer: DiffAnswer, { format }: Input): Description {
  return format === 'markdown' ? diffMarkdown(answer) : describeDiff(answer);
}
