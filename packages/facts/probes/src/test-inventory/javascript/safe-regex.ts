// A repository's regular expressions never reach the engine, which can backtrack without end.
// They are run here over sets of positions, in time that is polynomial in the path's length.

type Step = (text: string, from: ReadonlySet<number>) => ReadonlySet<number>;

const LONGEST = 400;
const TOKEN = /\[(?:\\.|[^\\\]])+\]|\\.|\(\?[:=!<]|[*+?]\??|./g;
const UNSUPPORTED = /^(?:\\[\dbBkpPuxc]|\(\?[=!<]|[{[\\])$/;

function moving(move: (text: string, at: number) => number | false): Step {
  return (text, from) => {
    const to = new Set<number>();
    for (const at of from) {
      const next = move(text, at);
      if (next !== false) to.add(next);
    }
    return to;
  };
}

/** Throws for a class that is not valid, such as `[z-a]`. */
function atom(token: string): Step {
  if (token === '^' || token === '$')
    return moving((text, at) => at === (token === '^' ? 0 : text.length) && at);
  const character = new RegExp(token);
  return moving((text, at) => character.test(text.charAt(at)) && at + 1);
}

function repeated(step: Step, quantifier: string): Step {
  return (text, from) => {
    const reached = new Set(quantifier === '+' ? [] : from);
    for (let fresh = from; fresh.size > 0;) {
      fresh = new Set([...step(text, fresh)].filter((at) => !reached.has(at)));
      for (const at of fresh) reached.add(at);
      if (quantifier === '?') break;
    }
    return reached;
  };
}

function either(options: readonly Step[][]): Step {
  return (text, from) =>
    new Set(
      options.flatMap((steps) => [
        ...steps.reduce((at, step) => (at.size > 0 ? step(text, at) : at), from),
      ]),
    );
}

interface Group {
  readonly options: Step[][];
  /** How deeply the loops in it nest. Each level multiplies the work. */
  loops: number;
}

function compile(tokens: readonly string[]): Step | undefined {
  const outer: Group[] = [];
  let group: Group = { options: [[]], loops: 0 };
  let loopsInLast = 0;
  for (const token of tokens) {
    const steps = group.options.at(-1) ?? [];
    if (token === '|') group.options.push([]);
    else if (token.startsWith('(')) {
      outer.push(group);
      group = { options: [[]], loops: 0 };
    } else if (token === ')') {
      const parent = outer.pop();
      if (!parent) return undefined;
      parent.options.at(-1)?.push(either(group.options));
      [loopsInLast, group] = [group.loops, parent];
    } else if (/^[*+?]/.test(token)) {
      const last = steps.pop();
      if (!token.startsWith('?')) loopsInLast += 1;
      if (!last || loopsInLast > 2) return undefined;
      steps.push(repeated(last, token.charAt(0)));
    } else {
      steps.push(atom(token));
      loopsInLast = 0;
    }
    group.loops = Math.max(group.loops, loopsInLast);
  }
  return outer.length === 0 ? either(group.options) : undefined;
}

/** The plain text that every match holds, in pieces. It rules out most paths at little cost. */
function requiredIn(tokens: readonly string[]): string[] {
  let [depth, text] = [0, ''];
  for (const [index, token] of tokens.entries()) {
    depth += Number(token.startsWith('(')) - Number(token === ')');
    if (depth === 0 && token === '|') return [];
    const isPlain = depth === 0 && /^(?:[\w/-]|\\\W)$/.test(token);
    text += isPlain && !/^[*+?]/.test(tokens[index + 1] ?? '') ? token.slice(-1) : '\n';
  }
  return text.split('\n').filter(Boolean);
}

/** Undefined for one that is invalid or long, or has counts, lookarounds or back-references. */
export function compileRegex(source: string): ((text: string) => boolean) | undefined {
  if (source.length > LONGEST) return undefined;
  const tokens = source.match(TOKEN) ?? [];
  if (tokens.some((token) => UNSUPPORTED.test(token))) return undefined;
  try {
    const step = compile(tokens);
    const required = requiredIn(tokens);
    return (
      step &&
      ((text): boolean =>
        required.every((piece) => text.includes(piece)) &&
        step(text, new Set(Array(text.length + 1).keys())).size > 0)
    );
  } catch {
    return undefined;
  }
}
