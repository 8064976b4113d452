import { CodegenieError } from '@codegenie/errors';
import { decodeText } from '@codegenie/parsers/text';
import type { Context, Description } from '../catalog/define-answer';
import { describeDiff, diffMarkdown } from '../diff/describe';
import { diff, type DiffAnswer } from '../diff/diff';
import { filesToCompare, otherEdits, type TextOf } from '../diff/other-edits';
import { readText } from '../symbols/source-text';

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

/** Gives what a file holds in a commit, or without a `ref` in the work tree. */
async function readerOf(
  context: Context,
  side: Awaited<ReturnType<Context['know']>>,
  ref: string | undefined,
  files: readonly string[],
): Promise<TextOf> {
  const listed = new Set(side.files);
  const committed = ref && (await context.readCommitted(side.gitCommit ?? ref, files));
  return (file) => {
    if (!listed.has(file)) return null;
    if (!committed) return readText(side.root, file);
    const bytes = committed.get(file);
    return bytes && decodeText(bytes);
  };
}

export async function ask(context: Context, input: Input): Promise<DiffAnswer> {
  const { from, to } = await endsOf(context, input);
  const { all } = input;
  const before = await context.know({ ref: from });
  const after = await context.know({ ref: to });
  const facts = diff(before, after, { all });
  const files = filesToCompare([before, after], all ?? false);
  const [was, is] = await Promise.all([
    readerOf(context, before, from, files),
    readerOf(context, after, to, files),
  ]);
  const others = otherEdits(files, was, is, facts.changes);
  const answer = { ...facts, ...(others.length > 0 && { other_edits: others }) };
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
