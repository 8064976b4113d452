/** What a lock states, by the strictest form that it is valid in. */
export type License = { readonly kind: 'id' | 'expression' | 'text'; readonly value: string };

/** Those met in published packages. A licence with any other is passed on as text. */
const EXCEPTIONS = new Set([
  'Classpath-exception-2.0',
  'Font-exception-2.0',
  'GCC-exception-3.1',
  'LLVM-exception',
  'Universal-FOSS-exception-1.0',
]);

let knownIds: ReadonlyMap<string, string> | undefined;

/** SPDX identifiers match in any case, but the schemas list only one. */
function canonicalId(word: string): string | undefined {
  /* eslint-disable @typescript-eslint/no-require-imports -- Node's ESM cannot import JSON without attributes. */
  knownIds ??= new Map(
    [
      ...(require('spdx-license-ids/index.json') as string[]),
      ...(require('spdx-license-ids/deprecated.json') as string[]),
    ].map((id) => [id.toLowerCase(), id]),
  );
  /* eslint-enable @typescript-eslint/no-require-imports */
  return knownIds.get(word.toLowerCase());
}

/** What the last token was, which decides what may follow it. */
type State = 'operator' | 'license' | 'with' | 'term';

function after(state: State, token: string): State | undefined {
  if (state === 'with') return EXCEPTIONS.has(token) ? 'term' : undefined;
  if (state === 'operator') {
    if (token === '(') return 'operator';
    const id = token.replace(/\+$/, '');
    return id.endsWith('+') || canonicalId(id) === undefined ? undefined : 'license';
  }
  if (token === 'WITH') return state === 'license' ? 'with' : undefined;
  if (token === ')') return 'term';
  return token === 'AND' || token === 'OR' ? 'operator' : undefined;
}

function isExpression(tokens: readonly string[]): boolean {
  let state: State | undefined = 'operator';
  let depth = 0;
  for (const token of tokens) {
    state = after(state, token);
    depth += Number(token === '(') - Number(token === ')');
    if (state === undefined || depth < 0) return false;
  }
  return depth === 0 && (state === 'license' || state === 'term');
}

/** Nothing is corrected: `BSD` and `Apache 2` stay text, since which licence they mean is a guess. */
export function licenseOf(stated: string): License {
  const id = canonicalId(stated.trim());
  if (id !== undefined) return { kind: 'id', value: id };
  const tokens = stated.match(/[()]|[^\s()]+/g) ?? [];
  if (!isExpression(tokens)) return { kind: 'text', value: stated };
  const spaced = tokens.map((token) => canonicalId(token) ?? token).join(' ');
  return { kind: 'expression', value: spaced.replaceAll('( ', '(').replaceAll(' )', ')') };
}
