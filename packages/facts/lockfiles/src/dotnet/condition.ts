const MAX_LENGTH = 512;
const TOKEN = /'[^']*'|\$\((?:[^()]|\([^()]*\))*\)|[=!]=|\w+|\S/g;

/** Undefined where only a build can tell. */
export type Truth = boolean | undefined;

export function allOf(truths: readonly Truth[]): Truth {
  return truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

/** Decides `==`, `!=`, `!`, `and`, `or` and brackets. Functions such as `Exists` stay open. */
export function decide(condition: string, fill: (text: string) => string | undefined): Truth {
  if (condition.length > MAX_LENGTH) return undefined;
  const tokens = (condition.match(TOKEN) ?? []).reverse();
  const take = (text: string): boolean =>
    tokens.at(-1)?.toLowerCase() === text && tokens.pop() !== undefined;

  function operand(): string | undefined {
    const token = tokens.pop() ?? '';
    if (!take('(')) return fill(token.replace(/^'|'$/g, ''))?.toLowerCase();
    tokens.length = Math.max(0, tokens.lastIndexOf(')'));
    return undefined;
  }
  function comparison(): Truth {
    if (take('!')) return not(comparison());
    if (take('(')) {
      const inner = either();
      return take(')') ? inner : undefined;
    }
    const left = operand();
    const isEquality = take('==');
    if (!isEquality && !take('!='))
      return left === 'true' || (left === 'false' ? false : undefined);
    const right = operand();
    return left === undefined || right === undefined ? undefined : (left === right) === isEquality;
  }
  function series(word: string, next: () => Truth): Truth[] {
    const truths = [next()];
    while (take(word)) truths.push(next());
    return truths;
  }
  function either(): Truth {
    return not(allOf(series('or', () => not(allOf(series('and', comparison))))));
  }
  const truth = either();
  return tokens.length === 0 ? truth : undefined;
}
