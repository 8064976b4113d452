import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';

export interface Instruction {
  /** In upper case. */
  readonly keyword: string;
  readonly rest: string;
  readonly line: number;
}

const DIRECTIVE = /^\s*#\s*(syntax|escape|check)\s*=\s*(\S+)/i;
const TAKES_HEREDOCS = /^(?:ONBUILD\s+)?(?:RUN|COPY|ADD)\s/i;

/** Directives count only before anything else, a comment or an empty line included. */
function escapeOf(lines: readonly string[]): string {
  for (const line of lines) {
    const [, name, value] = DIRECTIVE.exec(line) ?? [];
    if (name === undefined) break;
    if (name.toLowerCase() === 'escape' && value === '`') return value;
  }
  return '\\';
}

/** Splits at spaces outside quotes, and keeps the quotes. */
export function wordsOf(text: string): string[] {
  return text.match(/(?:"(?:\\.|[^"\\])*(?:"|\\?$)|'[^']*(?:'|$)|\\.|[^\s"'])+/g) ?? [];
}

export function unquoted(word: string): string {
  return word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2');
}

/** A heredoc opens with a word that starts with `<<`, so a quoted one opens none. */
function heredocsIn(text: string): { end: string; isIndented: boolean }[] {
  if (!text.includes('<<') || !TAKES_HEREDOCS.test(text)) return [];
  const words = wordsOf(text);
  return words.flatMap((word, index) => {
    const [, dash, name] = /^\d*<<(-?)([^<]*)$/.exec(word) ?? [];
    if (name === undefined) return [];
    // After a space only a name will do: `$((1 << 2))` is a shift.
    const end = unquoted(
      name === '' ? (/^["']?[A-Za-z_]\w*["']?$/.exec(words[index + 1] ?? '')?.[0] ?? '') : name,
    );
    return end === '' ? [] : [{ end, isIndented: dash === '-' }];
  });
}

/** The instructions of a Dockerfile, joined and without comments or heredoc bodies, as BuildKit reads them. */
export function instructionsOf(text: string): Result<Instruction[], ReadProblem> {
  const lines = text.split('\n');
  const escape = escapeOf(lines);
  const instructions: Instruction[] = [];
  for (let at = 0; at < lines.length;) {
    let joined = '';
    let line = 0;
    for (let continues = true; continues && at < lines.length; at += 1) {
      const content = (lines[at] ?? '').trimEnd();
      if (content === '' || content.trimStart().startsWith('#')) continue;
      line ||= at + 1;
      continues = content.endsWith(escape) && !content.endsWith(escape + escape);
      joined += continues ? content.slice(0, -1) : content;
    }
    const whole = joined.trim();
    for (const { end, isIndented } of heredocsIn(whole)) {
      while (at < lines.length && (isIndented ? lines[at]?.replace(/^\t+/, '') : lines[at]) !== end)
        at += 1;
      if ((at += 1) > lines.length)
        return err({ code: 'BAD_SYNTAX', message: 'a heredoc is never closed', line });
    }
    const keyword = /^\S*/.exec(whole)?.[0] ?? '';
    if (keyword !== '')
      instructions.push({
        keyword: keyword.toUpperCase(),
        rest: whole.slice(keyword.length).trim(),
        line,
      });
  }
  return ok(instructions);
}
