// The parser recurses on the native stack, where an overflow kills the process. So its depth is
// estimated first, in units of about 400 bytes of stack, and may reach half of the usual 8 MB.
import { endOfComment, endOfWord, isWordCode, stopOfLiteral, stopOfTemplate } from './tokens';

const BUDGET = 10_000;
const COST = { bracket: 16, prefix: 5, link: 1 };
/** Operators that are parsed in a loop, and only written out by recursion. */
const LINKS = '.+|&';
const HEADS = new Set(['if', 'for', 'while', 'with']);
const INFIXES = new Set(['as', 'satisfies', 'in', 'of', 'instanceof', 'extends', 'is']);
const PREFIXES = new Set([
  ...HEADS,
  ...INFIXES,
  ...'async await class delete do else function infer keyof new readonly'.split(' '),
  ...'return throw typeof unique void yield'.split(' '),
]);

/** The inside of one pair of brackets. */
interface Level {
  readonly kind: 'plain' | 'head' | 'template';
  /** The cost of all the levels around it. */
  readonly base: number;
  /** The cost of the operators since the last comma or statement. */
  chain: number;
  elses: number;
  tags: number;
  typeArguments: number;
}

interface Scan {
  readonly text: string;
  readonly hasJsx: boolean;
  readonly onSeparator: (offset: number) => void;
  readonly outer: Level[];
  level: Level;
  /** The last token if it was a keyword, or else whether it ended an operand. */
  last: string;
  /** No literal starts before this offset, since one on its line was never closed. */
  plainUntil: number;
}

function newLevel(kind: Level['kind'], base: number): Level {
  return { kind, base, chain: 0, elses: 0, tags: 0, typeArguments: 0 };
}

function costOf({ base, chain, elses, tags, typeArguments }: Level): number {
  return base + chain + (elses + tags) * COST.prefix + typeArguments * COST.bracket;
}

function open(scan: Scan, kind: Level['kind']): void {
  scan.outer.push(scan.level);
  scan.level = newLevel(kind, costOf(scan.level) + COST.bracket);
  scan.last = 'operator';
}

function template(scan: Scan, at: number): number {
  const stop = stopOfTemplate(scan.text, at);
  scan.last = 'operand';
  if (scan.text[stop] === '{') open(scan, 'template');
  else scan.level.chain += COST.link;
  return stop + 1;
}

function close(scan: Scan, at: number): number {
  const { kind } = scan.level;
  scan.level = scan.outer.pop() ?? scan.level;
  if (kind === 'template') return template(scan, at);
  scan.level.chain += COST.link;
  scan.last = kind === 'head' ? 'operator' : 'operand';
  return at + 1;
}

function word(scan: Scan, at: number): number {
  const { text, level, last } = scan;
  const end = endOfWord(text, at);
  const name = text[at - 1] === '.' ? '' : text.slice(at, end);
  // Two operands in a row are two statements.
  if (name === 'case' || (last === 'operand' && !INFIXES.has(name))) level.chain = 0;
  if (name === 'else') level.elses += 1;
  else if (name === 'if' && last !== 'else') level.elses = 0;
  const isVoidType = name === 'void' && last === 'operator' && text[end] === '\n';
  const isPrefix = PREFIXES.has(name) && !isVoidType;
  if (isPrefix) level.chain += COST.prefix;
  scan.last = isPrefix ? name : 'operand';
  return end;
}

function operator(scan: Scan, at: number): number {
  const { text, level } = scan;
  const [char, next] = [text.charAt(at), text.charAt(at + 1)];
  level.chain += LINKS.includes(char) ? COST.link : COST.prefix;
  scan.last = 'operator';
  if ((char === '<' && next === '/') || (char === '/' && next === '>')) {
    level.tags = Math.max(level.tags - 1, 0);
    level.chain = 0;
    return at + 2;
  }
  if (char === '<' && level.tags === 0 && isWordCode(text.charCodeAt(at - 1)))
    level.typeArguments += 1;
  else if (char === '<' && scan.hasJsx && /[a-z>]/i.test(next)) level.tags += 1;
  else if (char === '>' && level.typeArguments > 0 && text[at - 1] !== '=') {
    level.typeArguments -= 1;
    if (next === '\n') scan.last = 'operand';
  }
  return at + 1;
}

function literal(scan: Scan, at: number): number {
  if (at < scan.plainUntil) return operator(scan, at);
  const stop = stopOfLiteral(scan.text, at);
  if (scan.text[stop] !== scan.text[at]) {
    scan.plainUntil = stop;
    return operator(scan, at);
  }
  scan.last = 'operand';
  return stop + 1;
}

function slash(scan: Scan, at: number): number {
  const next = scan.text[at + 1];
  if (next === '/' || next === '*') return endOfComment(scan.text, at);
  return scan.last === 'operand' || next === '>' ? operator(scan, at) : literal(scan, at);
}

function separator(scan: Scan, at: number): number {
  scan.level.chain = 0;
  if (scan.text.startsWith(';\n', at)) scan.level.typeArguments = 0;
  scan.onSeparator(at);
  scan.last = 'operator';
  return at + 1;
}

function bracket(scan: Scan, at: number): number {
  open(scan, HEADS.has(scan.last) ? 'head' : 'plain');
  return at + 1;
}

/** Each takes the offset of a token and gives the offset after it. */
const STEPS = {
  '([{': bracket,
  ')]}': close,
  '\'"': literal,
  '`': template,
  '/': slash,
  ',;': separator,
};
const STEP_BY_CODE = Array.from({ length: 128 }, (_, code) => {
  const step = Object.entries(STEPS).find(([chars]) => chars.includes(String.fromCharCode(code)));
  return step?.[1] ?? (isWordCode(code) ? word : operator);
});

/** The offset at which the code becomes too deep to parse, if it does. `onSeparator` hears of each `,` and `;`. */
export function tooDeepAt(
  text: string,
  hasJsx: boolean,
  onSeparator: Scan['onSeparator'],
): number | undefined {
  const scan: Scan = {
    text,
    hasJsx,
    onSeparator,
    outer: [],
    level: newLevel('plain', 0),
    last: '',
    plainUntil: 0,
  };
  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at);
    if (code <= 32) at += 1;
    else {
      at = (STEP_BY_CODE[code] ?? word)(scan, at);
      if (costOf(scan.level) > BUDGET) return at - 1;
    }
  }
  return undefined;
}
