import type { Export } from '../facts';
import { isName, type Token } from '../scanner';
import { quotedName } from './lexicon';
import type { Statement } from './statements';

const DEFINITIONS = new Map([
  ['def', 'function'],
  ['class', 'class'],
  ['type', 'type'],
]);

/** The names that `a = b = …`, `a, (b, *c) = …` or `a: T` binds. */
function assignedBy(tokens: readonly Token[]): Token[] {
  if (tokens[1]?.text === ':') return tokens.slice(0, 1);
  const names: Token[] = [];
  let bound = 0;
  for (const [at, token] of tokens.entries()) {
    const { text, depth } = token;
    const next = tokens[at + 1]?.text ?? '';
    if (text === '=' && depth === 0 && next !== '=') bound = names.length;
    else if (isName(text) && /^[,)\]=]$/.test(next)) names.push(token);
    else if (!/^[,()[\]]$/.test(text) && !(text === '*' && isName(next))) break;
  }
  return names.slice(0, bound);
}

function definedBy({ tokens }: Statement): Export[] {
  const [keyword, name] = tokens[0]?.text === 'async' ? tokens.slice(1, 3) : tokens;
  const kind = DEFINITIONS.get(keyword?.text ?? '');
  if (kind && name && isName(name.text)) return [{ name: name.text, kind, line: name.line }];
  return assignedBy(tokens)
    .filter(({ text }) => isName(text))
    .map(({ text, line }) => ({ name: text, kind: 'variable', line }));
}

/** What a statement that starts with `__all__` puts in it. Undefined stands for something computed. */
function listedBy({ tokens }: Statement): (Export | undefined)[] {
  const isCall = tokens[1]?.text === '.';
  if (isCall && !['append', 'extend'].includes(tokens[2]?.text ?? '')) return [];
  const operator = isCall ? 2 : tokens.findIndex(({ text }) => text === '=');
  return (operator < 0 ? [] : tokens.slice(operator + 1))
    .filter(({ text }) => !/^(?:[,+()[\]{}]|__all__)$/.test(text))
    .map((token) => {
      const name = quotedName(token);
      return name === undefined ? undefined : { name, kind: 're-export', line: token.line };
    });
}

function firstByName(rows: readonly Export[]): Map<string, Export> {
  return new Map(rows.toReversed().map((row) => [row.name, row]));
}

export function exportsOf(statements: readonly Statement[]): Export[] {
  const top = statements.filter(({ isLocal }) => !isLocal);
  const defined = firstByName(top.flatMap(definedBy));
  const entries = top.filter(({ tokens }) => tokens[0]?.text === '__all__').flatMap(listedBy);
  const listed = entries.flatMap((entry) => (entry ? (defined.get(entry.name) ?? entry) : []));
  const isLiteral = defined.has('__all__') && listed.length === entries.length;
  const others = isLiteral ? [] : [...defined.values()].filter(({ name }) => !name.startsWith('_'));
  return [...firstByName([...listed, ...others]).values()];
}
