// Makes C and C++ fit for a parser that expands no macros. Directives and the macros that stand for
// keywords are overwritten with spaces, so that every offset stays. Both arms of an `#if` are kept,
// unless they open the same brace.
import { spaces } from '../../spaces';
import { cutsAt, opensBody, type Cut } from './macro-uses';
import { endOfWrapper, noiseAt } from './noise';
import type { Token } from './tokens';

export interface Directive {
  readonly start: number;
  /** Without its comments. */
  readonly text: string;
  readonly comment: string | undefined;
}

export interface Preprocessed {
  readonly code: string;
  readonly directives: readonly Directive[];
  /** The words that the parser will not see. */
  readonly skipped: readonly { name: string; at: number; isCall: boolean }[];
}

interface Conditional {
  /** The first token of the current arm. */
  from: number;
  /** An earlier arm left a bracket open, or closed one. */
  isUneven: boolean;
}

const COMMENT = String.raw`/\*[^]*?(?:\*/|$(?![^]))|//.*`;
const STRING = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\.)*'`;
const TOKEN = new RegExp(
  String.raw`(^[ \t]*#(?:[^\n\\/"]+|\\\r?\n|${COMMENT}|"[^"\n\\]*"|.)*)|(${COMMENT})|(?:u8|[uUL])?R"(\w*)\([^]*?\)\3"|(?:u8|[uUL])?(?:${STRING})|\d[\w.']*|\w+|::|->|\S`,
  'gm',
);
const IN_DIRECTIVE = new RegExp(`${STRING}|(${COMMENT})`, 'g');
const CPP_KEYWORD =
  /^(?:new|delete|class|this|template|namespace|operator|private|public|protected|try|catch|throw|using|virtual|explicit|export|friend|mutable|typename|concept|requires|and|or|not|xor)$/;

function isEven(tokens: readonly Token[]): boolean {
  const count = (pattern: RegExp): number => tokens.filter(({ text }) => pattern.test(text)).length;
  return count(/^[{(]$/) === count(/^[})]$/);
}

function scan(text: string): { tokens: Token[]; dropped: Token[]; directives: Directive[] } {
  const tokens: Token[] = [];
  const dropped: Token[] = [];
  const directives: Directive[] = [];
  const open: Conditional[] = [];
  let comment: Token | undefined;
  for (const { 0: all, 1: directive, 2: remark, index: start } of text.matchAll(TOKEN)) {
    const isBelow =
      comment && /^[ \t]*\r?\n[ \t]*$/.test(text.slice(comment.start + comment.text.length, start));
    const above = isBelow ? comment : undefined;
    comment = undefined;
    if (remark !== undefined) {
      const first = above && remark.startsWith('//') ? above.start : start;
      if (/^\s*$/.test(text.slice(text.lastIndexOf('\n', start) + 1, start)))
        comment = { text: text.slice(first, start + all.length), start: first };
    } else if (directive === undefined) tokens.push({ text: all, start });
    else {
      const plain = all.replace(IN_DIRECTIVE, (found, inner?: string) =>
        inner ? spaces(found) : found,
      );
      directives.push({ start, text: plain, comment: above?.text });
      const [, word = ''] = /#\s*(\w*)/.exec(plain) ?? [];
      const arm = /^(?:el|endif)/.test(word) ? open.pop() : undefined;
      if (arm?.isUneven) dropped.push(...tokens.splice(arm.from));
      const isUneven =
        arm !== undefined && word !== 'endif' && (arm.isUneven || !isEven(tokens.slice(arm.from)));
      if (/^(?:if|el)/.test(word)) open.push({ from: tokens.length, isUneven });
    }
  }
  return { tokens, dropped, directives };
}

export function preprocess(text: string, isC: boolean): Preprocessed {
  const { tokens, dropped, directives } = scan(text);
  const edits: Token[] = directives.map(({ start, text: all }) => ({ start, text: spaces(all) }));
  const classes = new Set(
    isC ? [] : text.match(/(?<=\b(?:class|struct) (?:[A-Z_]+ )?)\w+(?= *[:{]| final)/g),
  );
  // The grammar takes no braces for a default argument.
  for (const { index } of text.matchAll(/(?<== )\{\}(?=[,)])/g))
    edits.push({ start: index, text: '__' });
  const kept: Token[] = [];
  const bodies: boolean[] = [];
  /** By their first tokens. */
  const cuts = new Map<number, Cut>();

  function cutsFrom(at: number): Cut[] {
    const before = kept.at(-1)?.text ?? '';
    const end = endOfWrapper(tokens, at, before);
    if (end !== undefined)
      return [
        { from: at, to: at + 2, text: '' },
        { from: end, to: end + 1, text: '' },
      ];
    const around = { kept, isInBody: bodies.at(-1) === true, classes };
    const noise = noiseAt(text, tokens, at, around);
    if (noise > 0) return [{ from: at, to: at + noise, text: '' }];
    return cutsAt(tokens, at, around);
  }

  for (let at = 0, token; (token = tokens[at]); at += 1) {
    if (!cuts.has(at)) for (const cut of cutsFrom(at)) cuts.set(cut.from, cut);
    const cut = cuts.get(at);
    if (cut) {
      dropped.push(...tokens.slice(at, cut.to));
      if (cut.text !== '') {
        edits.push({ start: token.start, text: cut.text });
        kept.push({ start: token.start, text: cut.text.slice(-1) });
      }
      at = cut.to - 1;
      continue;
    }
    if (token.text === '{') bodies.push(opensBody(kept));
    if (token.text === '}') bodies.pop();
    kept.push(token);
    // The reader takes names from the text as it was written.
    if (isC && CPP_KEYWORD.test(token.text)) edits.push({ start: token.start, text: '_' });
  }
  for (const { start, text: all } of dropped) edits.push({ start, text: spaces(all) });
  let code = '';
  for (const { start, text: replacement } of edits.sort((a, b) => a.start - b.start))
    code += text.slice(code.length, start) + replacement.slice(Math.max(0, code.length - start));
  const skipped = dropped
    .filter((token) => /^[A-Za-z_]\w*$/.test(token.text))
    .map(({ text: name, start: at }) => ({ name, at, isCall: text[at + name.length] === '(' }));
  return { code: code + text.slice(code.length), directives, skipped };
}
