// oxc gives no tree for most syntax errors. A file that is being edited usually has one, so the code
// around it is blanked, ever more widely, until the rest parses. Indentation says what belongs together.
import { spaces } from '../../spaces';

export type Span = readonly [start: number, end: number];

export interface Recovered<Tree> {
  readonly tree: Tree;
  readonly blanked: readonly Span[];
}

/** Gives the tree, or the offset of the first error. */
export type Attempt<Tree> = (code: string) => Tree | number;

/** The sum of the text that is parsed in all attempts. */
const BUDGET_CHARACTERS = 2 ** 24;
const MOST_ATTEMPTS = 60;

interface Line {
  readonly start: number;
  readonly end: number;
  readonly indent: number;
  /** It starts by closing something, and so belongs to the line that opened that. */
  readonly closes: boolean;
}

function linesOf(code: string): Line[] {
  return Array.from(
    code.matchAll(/^([ \t]*)(\S).*/gm),
    ({ 0: text, 1: indent = '', 2: first = '', index }) => ({
      start: index,
      end: index + text.length,
      indent: indent.length,
      closes: ')]}'.includes(first),
    }),
  );
}

/** The statement that starts on this line, by its indentation. */
function blockAt(lines: readonly Line[], first: number): Span {
  const { start = 0, indent = 0 } = lines[first] ?? {};
  let last = first;
  for (
    let next;
    (next = lines[last + 1]) && (next.indent > indent || (next.indent === indent && next.closes));
  )
    last += 1;
  return [start, lines[last]?.end ?? start];
}

/** The error's line and the one before it, and then the statements around each of them. */
function suspectsOf(code: string, offset: number): Span[] {
  const lines = linesOf(code);
  const at = lines.findLastIndex(({ start }) => start <= offset);
  const suspects = [at, at - 1].flatMap((first) => {
    const spans: Span[] = [];
    for (let line = first, indent = Infinity; line >= 0 && indent > 0; line -= 1) {
      const { start = 0, end = 0, indent: own = 0, closes } = lines[line] ?? {};
      if (line === first) spans.push([start, end]);
      if (own >= indent || closes) continue;
      indent = own;
      spans.push(blockAt(lines, line));
    }
    return spans;
  });
  return [...new Map(suspects.map((span) => [span.join(), span])).values()].sort(
    (a, b) => a[1] - a[0] - (b[1] - b[0]),
  );
}

/** An unclosed bracket shows only at the end, so the top-level statements are tried one by one. */
function brokenStatements<Tree>(code: string, attempt: Attempt<Tree>): Span[] {
  const lines = linesOf(code);
  const starts = lines.filter((line, at) => {
    const before = code[(lines[at - 1]?.end ?? 0) - 1] ?? ';';
    return (
      line.indent === 0 &&
      !line.closes &&
      /[a-z]/.test(code[line.start] ?? '') &&
      !'=,(['.includes(before)
    );
  });
  const spans = starts.map(({ start }, at): Span => [start, starts[at + 1]?.start ?? code.length]);
  return spans.filter((span) => typeof attempt(code.slice(...span)) === 'number');
}

function without(code: string, spans: readonly Span[]): string {
  return spans.reduce(
    (text, [start, end]) => text.slice(0, start) + spaces(text.slice(start, end)) + text.slice(end),
    code,
  );
}

export function recover<Tree>(
  text: string,
  offset: number,
  attempt: Attempt<Tree>,
): Recovered<Tree> | undefined {
  let attempts = Math.min(MOST_ATTEMPTS, BUDGET_CHARACTERS / text.length);
  const blanked: Span[] = [];
  for (let code = text, error = offset, isStuck = false; !isStuck;) {
    let best: { span: Span; error: number } | undefined;
    for (const span of suspectsOf(code, error)) {
      if ((attempts -= 1) < 0) break;
      const tree = attempt(without(code, [span]));
      if (typeof tree !== 'number') return { tree, blanked: [...blanked, span] };
      // The next error is another one if it is well past this one, and not just the end of the file.
      if (
        tree > Math.max(span[1], error) &&
        (best?.error ?? 0) < tree &&
        tree < code.trimEnd().length - 1
      )
        best = { span, error: tree };
    }
    isStuck = !best;
    if (best) {
      blanked.push(best.span);
      code = without(code, [best.span]);
      error = best.error;
    }
  }
  const broken = brokenStatements(text, attempt).slice(0, MOST_ATTEMPTS);
  const tree = attempt(without(text, broken));
  return typeof tree === 'number' ? undefined : { tree, blanked: broken };
}
