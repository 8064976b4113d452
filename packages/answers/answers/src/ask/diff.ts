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
  const before = await context.know({ ref: from });
  const after = await context.know({ ref: to });
  const answer = diff(before, after, { all });
  return context.withAdvisories(async (store) => {
    if (!store) return answer;
    const { flawsBetween } = await import('../vulns/mentions');
    const { gaps, ...vulnerabilities } = await flawsBetween(before, after, store, {
      all,
      folder: context.advisoriesFolder,
    });
    return { ...answer, vulnerabilities, gaps: [...(answer.gaps ?? []), ...gaps] };
  });
}

export function describe(answer: DiffAnswer, { format }: Input): Description {
  return format === 'markdown' ? diffMarkdown(answer) : describeDiff(answer);
}
