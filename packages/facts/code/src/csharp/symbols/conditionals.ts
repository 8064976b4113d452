// The grammar takes `#if` only between whole members or statements, but it can stand anywhere, even
// before an `else`. So the directives are overwritten with spaces, and every offset stays.
import { spaces } from '../../spaces';
import type { Walker } from '../../syntax/walker';

const CONDITIONAL = /^[ \t]*#[ \t]*(if|elif|else|endif)\b.*/gm;
const NOT_CODE =
  /"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.)'|\/\/.*|\/\*[^]{0,2000}?\*\/|^[ \t]*#.*/gm;
const ENDS_ITEM = /[;,:\]{}]$/;

interface Conditional {
  /** How many brackets were open at its start. */
  readonly depth: number;
  /** Whether it starts in the middle of a statement, as after `=>` or among parameters. */
  readonly isInside: boolean;
  /** Whether the arm that is being read is hidden from the parser. */
  isHidden: boolean;
}

function track(code: string, brackets: string[]): void {
  for (const bracket of code.replace(/[^{()}]/g, ''))
    if (bracket === '{' || bracket === '(') brackets.push(bracket);
    else brackets.pop();
}

/** Every arm is kept, unless the first leaves something unfinished. The words of the others are then loose. */
export function withoutConditionals(text: string, walker: Walker): string {
  const open: Conditional[] = [];
  const brackets: string[] = [];
  let kept = '';
  let isFinished = true;
  for (const { 0: directive, 1: word, index } of text.matchAll(CONDITIONAL)) {
    const piece = text.slice(kept.length, index);
    const current = open.at(-1);
    const isHidden = current?.isHidden === true;
    if (isHidden) walker.looseWords(kept.length, index);
    kept += (isHidden ? spaces(piece) : piece) + spaces(directive);
    const code = isHidden ? '' : piece.replace(NOT_CODE, '').trim();
    track(code, brackets);
    const depth = brackets.length;
    if (code !== '') isFinished = ENDS_ITEM.test(code);
    if (word === 'if') {
      open.push({ depth, isHidden, isInside: !isFinished || brackets.at(-1) === '(' });
      isFinished = true;
    } else if (word === 'endif') open.pop();
    else if (current)
      current.isHidden ||= current.isInside || !isFinished || depth !== current.depth;
  }
  return kept + text.slice(kept.length);
}
