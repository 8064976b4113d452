/** Tests one path segment: a file or folder name. */
export type NameTest = (name: string) => boolean;

const STAR = Symbol('*');
type Token = typeof STAR | NameTest;

/** Without one, a name can be indexed by character as it is. */
const SURROGATE = /[\ud800-\udfff]/;

const POSIX_CLASSES: Readonly<Record<string, RegExp>> = {
  alnum: /[a-z\d]/i,
  alpha: /[a-z]/i,
  blank: /[ \t]/,
  digit: /\d/,
  lower: /[a-z]/,
  punct: /[!-/:-@[-`{-~]/,
  space: /[ \t-\r]/,
  upper: /[A-Z]/,
  xdigit: /[\da-f]/i,
};

export function hasWildcard(pattern: string): boolean {
  return /[*?[\\]/.test(pattern);
}

/** Reads the class that opens at `start`. Without a closing bracket there is none. */
function readClass(
  chars: readonly string[],
  start: number,
): { test: NameTest; end: number } | undefined {
  const negated = chars[start + 1] === '!' || chars[start + 1] === '^';
  const members: NameTest[] = [];
  let at = start + (negated ? 2 : 1);
  const next = (): string => (chars[at] === '\\' ? chars[(at += 2) - 1] : chars[at++]) ?? '';
  while (at < chars.length && (chars[at] !== ']' || members.length === 0)) {
    const posix = /^\[:(\w+):\]/.exec(chars.slice(at, at + 10).join(''));
    if (posix) {
      const known = Object.hasOwn(POSIX_CLASSES, posix[1] ?? '')
        ? POSIX_CLASSES[posix[1] ?? '']
        : undefined;
      members.push((char) => known?.test(char) ?? false);
      at += posix[0].length;
      continue;
    }
    const low = next();
    const isRange = chars[at] === '-' && chars[at + 1] !== ']';
    if (isRange) at += 1;
    const high = isRange ? next() : low;
    members.push((char) => char === low || (char >= low && char <= high));
  }
  if (at >= chars.length) return undefined;
  return { test: (char) => members.some((member) => member(char)) !== negated, end: at };
}

function tokenize(pattern: string): Token[] {
  const chars = Array.from(pattern);
  const lastBracket = chars.lastIndexOf(']');
  const tokens: Token[] = [];
  for (let at = 0; at < chars.length; at += 1) {
    const char = chars[at];
    const charClass = char === '[' && at < lastBracket ? readClass(chars, at) : undefined;
    if (charClass) {
      tokens.push(charClass.test);
      at = charClass.end;
    } else if (char === '*') tokens.push(STAR);
    else if (char === '?') tokens.push(() => true);
    else {
      const literal = char === '\\' ? chars[(at += 1)] : char;
      tokens.push((candidate) => candidate === literal);
    }
  }
  return tokens;
}

/**
 * Matches `items` against tests and stars. It returns only to the latest star, so the cost is at
 * most tokens × items: patterns come from repositories that we do not trust.
 */
export function matchesSequence(
  tokens: readonly (symbol | NameTest)[],
  items: ArrayLike<string>,
): boolean {
  let token = 0;
  let item = 0;
  let starToken = -1;
  let starItem = 0;
  while (item < items.length) {
    const current = tokens[token];
    if (typeof current === 'symbol') {
      starToken = token++;
      starItem = item;
    } else if (current?.(items[item] ?? '')) {
      token += 1;
      item += 1;
    } else if (starToken >= 0) {
      token = starToken + 1;
      item = ++starItem;
    } else return false;
  }
  while (typeof tokens[token] === 'symbol') token += 1;
  return token === tokens.length;
}

/** Tests whether a name that starts with this ASCII character can match. */
export function compileInitial(pattern: string): NameTest {
  const initial = pattern.charAt(0);
  if (!hasWildcard(initial)) return (char) => char === initial;
  const [first] = initial === '*' ? [] : tokenize(pattern);
  return typeof first === 'function' ? first : (): boolean => true;
}

export function compileSegment(pattern: string): NameTest {
  if (!hasWildcard(pattern)) return (name) => name === pattern;
  if (pattern === '*') return () => true;
  if (/[?[\\]/.test(pattern)) {
    const tokens = tokenize(pattern);
    const ending = pattern.slice(
      Math.max(...['*', '?', ']', '\\'].map((char) => pattern.lastIndexOf(char))) + 1,
    );
    return (name) =>
      name.endsWith(ending) &&
      matchesSequence(tokens, SURROGATE.test(name) ? Array.from(name) : name);
  }
  const [prefix = '', ...middles] = pattern.split('*');
  const suffix = middles.pop() ?? '';
  return (name) => {
    if (!name.startsWith(prefix) || !name.endsWith(suffix)) return false;
    let end = prefix.length;
    for (const middle of middles) {
      const found = name.indexOf(middle, end);
      if (found < 0) return false;
      end = found + middle.length;
    }
    return end <= name.length - suffix.length;
  };
}
