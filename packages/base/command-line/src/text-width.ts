// How many columns of a terminal a text takes, and how to break it to a width.

const ASCII = /^[ -~]*$/;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;
const DOUBLE_WIDTH =
  /[\p{Emoji_Presentation}\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE6F\uFF00-\uFF60\uFFE0-\uFFE6\u{20000}-\u{3FFFD}]/u;

export function widthOf(text: string): number {
  if (ASCII.test(text)) return text.length;
  let width = 0;
  for (const char of text) width += ZERO_WIDTH.test(char) ? 0 : DOUBLE_WIDTH.test(char) ? 2 : 1;
  return width;
}

/** The pieces between which a line may break: words, else the parts of a path, else characters. */
function piecesOf(text: string, width: number): string[] {
  const splitWide = (piece: string, at: RegExp): string[] =>
    widthOf(piece.trimEnd()) > width ? piece.split(at) : [piece];
  return splitWide(text, /(?<= )(?! )/)
    .flatMap((word) => splitWide(word, /(?<=[/,])/))
    .flatMap((part) => splitWide(part, /(?:)/u));
}

/** Lines of at most `width`, which lose nothing but the spaces at their ends. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const piece of piecesOf(text, width)) {
    if (line.trim() !== '' && widthOf(line + piece.trimEnd()) > width) {
      lines.push(line.trimEnd());
      line = '';
    }
    line += piece;
    if (widthOf(line.trimEnd()) > width) line = line.trimStart();
  }
  return [...lines, line.trimEnd()];
}
