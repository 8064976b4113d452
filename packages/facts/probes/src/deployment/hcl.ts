import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { tokenize, type Token } from './hcl-tokens';

/** A block, or an attribute. Of expressions, only a lone string and an object are kept. */
export interface Entry {
  readonly name: string;
  readonly labels: readonly string[];
  readonly isBlock: boolean;
  readonly text: string | undefined;
  readonly entries: readonly Entry[];
  readonly line: number;
}

/** A bracket that is open: the entries found in it, and the tokens of the one being read. */
interface Frame {
  readonly opener: Token | undefined;
  readonly entries: Entry[];
  pending: Token[];
  body?: readonly Entry[];
}

const CLOSERS: Readonly<Record<string, string>> = { '{': '}', '[': ']', '(': ')' };
const MAX_DEPTH = 256;

function endEntry(frame: Frame): void {
  const [first, ...rest] = frame.pending;
  const entries = frame.body ?? [];
  const isBlock =
    frame.body !== undefined && rest.slice(0, -1).every(({ kind }) => kind !== 'mark');
  [frame.pending, frame.body] = [[], undefined];
  if (!first || first.kind === 'mark') return;
  const text =
    !isBlock && rest.length === 2 && rest[1]?.kind === 'string' ? rest[1].text : undefined;
  frame.entries.push({
    name: first.text,
    labels: isBlock ? rest.slice(0, -1).map((label) => label.text) : [],
    isBlock,
    text,
    entries,
    line: first.line,
  });
}

/** The outline of an HCL file. Nothing is evaluated. */
export function parseHcl(source: string): Result<readonly Entry[], ReadProblem> {
  const tokens = tokenize(source);
  if (!tokens.ok) return tokens;
  const outer: Frame[] = [];
  let frame: Frame = { opener: undefined, entries: [], pending: [] };
  for (const token of tokens.value) {
    const mark = token.kind === 'mark' ? token.text : '';
    if (mark === '\n' || mark === ',') endEntry(frame);
    else if (mark === '}' || mark === ']' || mark === ')') {
      const parent = outer.pop();
      if (!parent || CLOSERS[frame.opener?.text ?? ''] !== mark)
        return err({ code: 'BAD_SYNTAX', message: 'a bracket closes nothing', line: token.line });
      endEntry(frame);
      if (mark === '}') parent.body = frame.entries;
      frame = parent;
    } else {
      frame.pending.push(token);
      if (!Object.hasOwn(CLOSERS, mark)) continue;
      if (outer.push(frame) > MAX_DEPTH)
        return err({
          code: 'TOO_DEEP',
          message: `it is nested deeper than the limit of ${MAX_DEPTH}`,
          line: token.line,
        });
      frame = { opener: token, entries: [], pending: [] };
    }
  }
  if (frame.opener)
    return err({
      code: 'BAD_SYNTAX',
      message: 'a bracket is never closed',
      line: frame.opener.line,
    });
  endEntry(frame);
  return ok(frame.entries);
}
