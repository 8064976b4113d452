// The parser is native code: it cannot be stopped, and it takes the process down with it.
import type { ReadProblem } from '@codegenie/probe-contract';
import { tooDeepAt } from './nesting';

/** The parser writes out a tree of some 20 times the size of the text. */
const MAX_CHARACTERS = 4 * 2 ** 20;
/** It quotes a whole line for each slip, and each statement or item on that line may hold one. */
const MAX_QUOTED = 4e8;

/** Why this text must not be given to the parser, if there is a reason. */
export function refusalOf(
  text: string,
  hasJsx: boolean,
  lineAt: (offset: number) => number,
): ReadProblem | undefined {
  if (text.length > MAX_CHARACTERS)
    return { code: 'FILE_TOO_LARGE', message: 'the file is over the limit of 4 MB for code' };
  let [quoted, lineStart, lineEnd] = [0, 0, -1];
  const deepAt = tooDeepAt(text, hasJsx, (at) => {
    if (at > lineEnd) {
      lineStart = text.lastIndexOf('\n', at);
      lineEnd = text.indexOf('\n', at);
      if (lineEnd === -1) lineEnd = text.length;
    }
    quoted += lineEnd - lineStart;
  });
  if (deepAt !== undefined)
    return { code: 'TOO_DEEP', message: 'the code nests too deeply', line: lineAt(deepAt) };
  return quoted > MAX_QUOTED
    ? { code: 'FILE_TOO_LARGE', message: 'the file has too much code on one line' }
    : undefined;
}
