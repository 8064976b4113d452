import { describeGaps, type Section, type WithGaps } from '@codegenie/answer-kit';
import { CodegenieError } from '@codegenie/errors';
import type { Context } from '../catalog/define-answer';
import { callPath, callTree } from '../symbols/call-tree';
import { describePath } from '../symbols/describe-calls';
import { describeCalls } from '../symbols/describe-calls';
import type { CallNode, CallsAnswer, PathAnswer } from '../symbols/call-tree';
import { describeAmbiguous, lookUp, undefinedName, type Ambiguous } from '../symbols/look-up';
import { symbolGaps, symbolsOf } from '../symbols/open';

type Answer = WithGaps<CallsAnswer | PathAnswer> | Ambiguous;

const DEEPEST = 100;

interface Input {
  readonly symbol: string;
  readonly callees?: boolean;
  readonly depth?: number;
  readonly to?: string;
}

function filesOf(nodes: readonly CallNode[]): string[] {
  return nodes.flatMap(({ file, calls = [] }) => [file, ...filesOf(calls)]);
}

export async function ask(
  context: Context,
  { symbol, callees = false, depth, to }: Input,
): Promise<Answer> {
  if (to !== undefined && depth !== undefined)
    throw new CodegenieError(
      'BAD_USAGE',
      'a path has no depth',
      'give --to or --depth, and not both',
    );
  if (depth !== undefined && depth > DEEPEST)
    throw new CodegenieError(
      'BAD_USAGE',
      `a tree can be ${DEEPEST} levels deep at most`,
      'use --to for one long chain',
    );
  const knowledge = await context.know();
  const symbols = symbolsOf(knowledge);
  const ends = [symbol, ...(to === undefined ? [] : [to])].map((typed) => {
    const candidates = lookUp(knowledge, symbols, typed);
    const [first] = candidates;
    if (!first) throw undefinedName(knowledge, symbols, typed);
    return { symbol: typed, candidates, first };
  });
  const [start, goal] = ends.map(({ first }) => first);
  const unclear = ends.find(({ candidates }) => candidates.length > 1);
  if (unclear || !start)
    return { symbol: unclear?.symbol ?? symbol, candidates: unclear?.candidates ?? [] };
  const gapsAlong = (nodes: readonly CallNode[]): ReturnType<typeof symbolGaps> =>
    symbolGaps(knowledge, { files: [start.file], touched: [start.file, ...filesOf(nodes)] });
  if (goal) {
    const path = callPath(symbols, start, goal);
    return { symbol, definition: start, to: goal, path, gaps: gapsAlong(path ?? []) };
  }
  const direction = callees ? 'callees' : 'callers';
  const tree = callTree(symbols, start, direction, depth ?? 1);
  const isUnseen = !callees && symbols.mayBeCalledUnseen(start);
  return {
    symbol,
    definition: start,
    direction,
    ...tree,
    ...(isUnseen && { may_be_called_unseen: true }),
    gaps: gapsAlong(tree.calls),
  };
}

export function describe(answer: Answer): Section[] {
  if ('candidates' in answer) return describeAmbiguous(answer);
  const sections =
    'path' in answer ? describePath(answer) : describeCalls(answer, answer.gaps.length > 0);
  return [...sections, ...describeGaps(answer.gaps)];
}
