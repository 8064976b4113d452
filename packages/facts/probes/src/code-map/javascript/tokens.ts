// A rough lexer, good only for judging depth. It never looks back, so it is linear on any text.

export function isWordCode(code: number): boolean {
  const lower = code | 32;
  return (
    (lower >= 97 && lower <= 122) ||
    (code >= 48 && code <= 57) ||
    code === 95 ||
    code === 36 ||
    code > 127
  );
}

export function endOfWord(text: string, start: number): number {
  let at = start + 1;
  while (isWordCode(text.charCodeAt(at))) at += 1;
  return at;
}

export function endOfComment(text: string, start: number): number {
  const closing = text[start + 1] === '*' ? '*/' : '\n';
  const at = text.indexOf(closing, start + 2);
  return at === -1 ? text.length : at + closing.length;
}

/** Where a string or regular expression stops: at its closing mark, or else at the end of its line. */
export function stopOfLiteral(text: string, start: number): number {
  const mark = text[start];
  let isInClass = false;
  for (let at = start + 1; at < text.length; at += 1) {
    const char = text[at];
    if (char === '\n' || (char === mark && !isInClass)) return at;
    if (char === '\\') at += 1;
    else if (mark === '/' && (char === '[' || char === ']')) isInClass = char === '[';
  }
  return text.length;
}

/** Where a template's text stops: at its backtick, or at the brace of its next `${`. */
export function stopOfTemplate(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at += 1) {
    const char = text[at];
    if (char === '`') return at;
    if (char === '$' && text[at + 1] === '{') return at + 1;
    if (char === '\\') at += 1;
  }
  return text.length;
}
