// Sees through a module's attributes and functions, where they only name a value.
import { is, splitAt, type Token } from '../script-tree';

type Term = readonly Token[];

/** Name → the body of each of its clauses. An attribute's name has its `@`. */
export type Definitions = ReadonlyMap<string, readonly Term[]>;

const MOST_STEPS = 8;

/** Lines, joined where an operator or a comma stands at the break. */
function expressionsOf(tokens: Term): Token[][] {
  const expressions: Token[][] = [];
  let isOpen = false;
  for (const token of tokens) {
    const last = expressions.at(-1);
    if (is(token, 'symbol', '\n')) isOpen = is(last?.at(-1), 'symbol');
    else if (last && (isOpen || is(token, 'symbol', '|') || is(token, 'symbol', '++'))) {
      last.push(token);
      isOpen = true;
    } else {
      expressions.push([token]);
      isOpen = true;
    }
  }
  return expressions;
}

function bodyOf(definition: Term): Term {
  const block = definition.find((token) => is(token, 'group', 'do'));
  if (block) return expressionsOf(block.items).at(-1) ?? [];
  return definition.slice(definition.findIndex((token) => is(token, 'word', 'do')) + 2);
}

export function definitionsIn(tokens: Term): Definitions {
  const definitions = new Map<string, Term[]>();
  const modules = tokens.filter((token) => is(token, 'group', 'do'));
  for (const expression of modules.flatMap(({ items }) => expressionsOf(items))) {
    const [head, name] = expression;
    const isAttribute = head?.text.startsWith('@') ?? false;
    if (!head || !name || !(isAttribute || /^defp?$/.test(head.text))) continue;
    const id = isAttribute ? head.text : name.text;
    const bodies = definitions.get(id) ?? [];
    bodies.push(isAttribute ? expression.slice(1) : bodyOf(expression));
    definitions.set(id, bodies);
  }
  return definitions;
}

/** The value that a name or a call without arguments stands for, or else the term itself. */
export function resolve(definitions: Definitions, term: Term | undefined): Term {
  let value = term ?? [];
  for (let step = 0; step < MOST_STEPS; step++) {
    const [name, given, more] = value;
    const isBare = !given || (is(given, 'group', '(') && given.items.length === 0 && !more);
    const [body, rival] = (name?.kind === 'word' && isBare && definitions.get(name.text)) || [];
    if (!body || rival) break;
    value = body;
  }
  return value;
}

export interface Elements {
  /** Those that are plainly in the list. */
  readonly certain: Term[];
  /** The parts of the expression that take code to work out. */
  readonly computed: Term[];
}

/** The elements of lists that are joined with `++`. */
export function elementsIn(definitions: Definitions, term: Term | undefined): Elements {
  const found: Elements = { certain: [], computed: [] };
  const pending = new Set([resolve(definitions, term)]);
  for (const value of pending) {
    const parts = splitAt(value, '++');
    const [first] = value;
    if (parts.length > 1) for (const part of parts) pending.add(resolve(definitions, part));
    else if (value.length === 1 && first && is(first, 'group', '['))
      for (const element of splitAt(first.items, ',')) found.certain.push(element);
    else if (first) found.computed.push(value);
  }
  return found;
}

/** Every tuple in these terms, and in the functions that they call. */
export function tuplesIn(definitions: Definitions, terms: readonly Term[]): Token[] {
  const tuples: Token[] = [];
  const pending = new Set(terms);
  const called = new Set<string>();
  for (const term of pending) {
    for (const token of term) {
      if (is(token, 'group', '{')) tuples.push(token);
      else if (token.kind === 'group') pending.add(token.items);
      else if (token.kind === 'word' && !called.has(token.text)) {
        called.add(token.text);
        for (const body of definitions.get(token.text) ?? []) pending.add(body);
      }
    }
  }
  return tuples;
}
