// The grammar takes `#if` only between whole members or statements, but it can stand anywhere, even
// before an `else`. So the directives are overwritten with spaces, and every offset stays.
import type { Walker } from '../../syntax/walker';

const CONDITIONAL = /^[ \t]*#[ \t]*(if|elif|else|endif)\b.*/gm;
const NOT_CODE =
  /"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.)'|\/\/.*|\/\*[^]{0,2000}?\*\/|^[ \t]*#.*/gm;
const ENDS_ITEM = /[;,:\]{}]$/;

interface Conditional {
  /** How many brackets were open at its start. */
  readonly depth: number;
  /** Whether it starts in the middle of a statement, as after `=>`. */
  readonly isInside: boolean;
  /** Whether the arm that is being read is hidden from the parser. */
  isHidden: boolean;
}

function spaces(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

function openedBy(code: string): number {
  return code.replace(/[^{(]/g, '').length - code.replace(/[^})]/g, '').length;
}

/** Every arm is kept, unless the first leaves something unfinished. The words of the others are then loose. */
export function withoutConditionals(text: string, walker: Walker): string {
  const open: Conditional[] = [];
  let kept = '';
  let depth = 0;
  let isFinished = true;
  for (const { 0: directive, 1: word, index } of text.matchAll(CONDITIONAL)) {
    const piece = text.slice(kept.length, index);
    const current = open.at(-1);
    const isHidden = current?.isHidden === true;
    if (isHidden) walker.looseWords(kept.length, index);
    kept += (isHidden ? spaces(piece) : piece) + spaces(directive);
    const code = isHidden ? '' : piece.replace(NOT_CODE, '').trim();
    depth += openedBy(code);
    if (code !== '') isFinished = ENDS_ITEM.test(code);
    if (word === 'if') {
      open.push({ depth, isHidden, isInside: !isFinished });
      isFinished = true;
    } else if (word === 'endif') open.pop();
    else if (current)
      current.isHidden ||= current.isInside || !isFinished || depth !== current.depth;
  }
  return kept + text.slice(kept.length);
}
