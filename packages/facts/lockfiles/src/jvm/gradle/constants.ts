// The string constants of a Kotlin, Groovy or Java file in `buildSrc`, by the names that scripts use.
import { isWorthKeeping } from '../../placeholders';
import { is, statementsOf, type Token } from '../../script-tree';
import { templateOf } from './template';
import type { Variable } from './variables';

const PART_OF_COORDINATES = /^[\w.:+@${}?()[\],-]+$/;

type Constant = Variable & { readonly scopes: readonly string[] };

/** The name of the class or object that a statement declares. A companion's members are its class's. */
export function typeDeclaredBy(tokens: readonly Token[]): string | undefined {
  const keyword = tokens.findIndex(
    ({ kind, text }) => kind === 'word' && /^(object|class|interface)$/.test(text),
  );
  if (keyword < 0 || tokens.slice(0, keyword).some(({ text }) => text === '=')) return undefined;
  return tokens[keyword - 1]?.text === 'companion' ? '' : tokens[keyword + 1]?.text;
}

/** `scopes` are the prefixes that a name may have from here, innermost first. */
function constantsOf(block: readonly Token[], scopes: readonly string[]): Constant[] {
  const [prefix = ''] = scopes;
  return statementsOf(block).flatMap((tokens) => {
    const type = typeDeclaredBy(tokens);
    if (type !== undefined) {
      const body = tokens.findLast((token) => is(token, 'group', '{'))?.items ?? [];
      return constantsOf(body, type === '' ? scopes : [`${prefix}${type}.`, ...scopes]);
    }
    const sign = tokens.findIndex((token) => is(token, 'symbol', '='));
    const keyword = tokens.findIndex((token) => is(token, 'word', 'val'));
    const name = tokens[keyword < 0 ? sign - 1 : keyword + 1];
    const value = tokens.slice(sign + 1);
    if (sign < 1 || name?.kind !== 'word') return [];
    const text = templateOf(value);
    return PART_OF_COORDINATES.test(text) && isWorthKeeping(name.text, text)
      ? [{ name: prefix + name.text, text, line: value[0]?.line ?? name.line, scopes }]
      : [];
  });
}

export function constantsIn(tokens: readonly Token[]): Variable[] {
  const constants = constantsOf(tokens, ['']);
  const names = new Set(constants.map(({ name }) => name));
  return constants.map(({ name, text, line, scopes }) => ({
    name,
    line,
    text: text.replace(/\$\{([^${}]*)\}/g, (_, used: string) => {
      const scope = scopes.find((one) => names.has(one + used)) ?? '';
      return `\${${scope}${used}}`;
    }),
  }));
}
