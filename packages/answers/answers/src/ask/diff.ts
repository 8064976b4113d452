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

/** As in git, `a..b` is `a b`, `a...b` starts at their merge base, and an end that is left out is HEAD. */
async function endsOf(context: Context, { from, to }: Input): Promise<Pick<Input, 'from' | 'to'>> {
  // A search by commit message, `HEAD^{/wait...}`, may hold dots of its own.
  const [, start, dots, end] = /^((?:\{[^{}]*\}|[^{])*?)(\.{2,3})(.*)$/.exec(from) ?? [];
  if (dots === undefined) return { from, to };
  if (to !== undefined)
    throw new CodegenieError(
      'BAD_USAGE',
      `"${from}" is a range, and so names both ends`,
      `leave out "${to}"`,
    );
  const ends = { from: start || 'HEAD', to: end || 'HEAD' };
  return dots === '..' ? ends : { ...ends, from: await context.mergeBase(ends.from, ends.to) };
}

export async function ask(context: Context, input: Input): Promise<DiffAnswer> {
  const { from, to } = await endsOf(context, input);
  const { all } = input;
  return diff(await context.know({ ref: from }), await context.know({ ref: to }), { all });
}

export function describe(answer: DiffAnswer, { format }: Input): Description {
  return format === 'markdown' ? diffMarkdown(answer) : describeDiff(answer);
}
