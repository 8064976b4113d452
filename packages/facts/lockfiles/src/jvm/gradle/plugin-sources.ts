// The two ways to write a convention plugin: as a precompiled script, or as a class with functions.
import { ok } from '@codegenie/errors';
import { textFormat } from '../../format';
import { parseGroovy } from '../../groovy';
import { is, statementsOf, type Token } from '../../script-tree';
import { MANIFESTS } from '../files';
import { callsIn } from './calls';
import { constantsIn, typeDeclaredBy } from './constants';
import { toScript, type Script } from './script';
import { inlined, variablesOf, type Variable } from './variables';

/** A script, a class or a function, with the names of the functions that it may call. */
export type Code = Script & { readonly calls: readonly string[] };

export type PluginSource = {
  /** Its package with a dot after it, or nothing. */
  readonly prefix: string;
  readonly constants: readonly Variable[];
  readonly definitions: readonly (Code & { readonly name: string })[];
};

const MAX_VARIABLES = 256;
/** Most of a large `buildSrc` is tasks, which need not be parsed. */
const MAY_MATTER =
  /\b(?:dependencies\s*[{.]|Plugin\s*<|Project\.\w+\(|val\s)|=\s*["'](?:\d|[\w.-]+:)/;

function prefixIn(tokens: readonly Token[]): string {
  const name = statementsOf(tokens).find(([first]) => is(first, 'word', 'package'))?.[1]?.text;
  return name === undefined ? '' : `${name}.`;
}

function calledIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap((token, at) => {
    if (token.kind === 'group') return calledIn(token.items);
    const isCall = token.kind === 'word' && /^[({<]$/.test(tokens[at + 1]?.text ?? '');
    return isCall ? token.text.slice(token.text.lastIndexOf('.') + 1) : [];
  });
}

function codeOf(tokens: readonly Token[], hasOwnVariables: boolean): Code {
  const calls = callsIn(tokens);
  const script = toScript(calls);
  const own = calls.flatMap((call) => variablesOf(call, true)).slice(0, MAX_VARIABLES);
  return {
    ...script,
    calls: [...new Set(calledIn(tokens))],
    ...(hasOwnVariables && {
      requests: script.requests.map((one) => ({ ...one, text: inlined(one.text, own) })),
      variables: [],
    }),
  };
}

function definitionOf(tokens: readonly Token[]): PluginSource['definitions'] {
  const parameters = tokens.findIndex((token) => is(token, 'group', '('));
  const isFunction = tokens.some((token) => is(token, 'word', 'fun'));
  const name = isFunction ? tokens[parameters - 1]?.text.split('.').at(-1) : typeDeclaredBy(tokens);
  const sign = tokens.findIndex((token) => is(token, 'symbol', '='));
  const body =
    sign < 0 ? tokens.findLast((token) => is(token, 'group', '{'))?.items : tokens.slice(sign + 1);
  return name && body ? [{ name, ...codeOf(body, true) }] : [];
}

export const pluginScript = textFormat<Code & { readonly prefix: string }>(
  'gradle-plugin-script',
  MANIFESTS['gradle-plugin-script'],
  (text) => {
    const parsed = parseGroovy(text);
    if (!parsed.ok) return parsed;
    return ok({ prefix: prefixIn(parsed.value), ...codeOf(parsed.value, false) });
  },
);

export const pluginSource = textFormat<PluginSource>(
  'gradle-plugin-source',
  MANIFESTS['gradle-plugin-source'],
  (text) => {
    const parsed = parseGroovy(MAY_MATTER.test(text) ? text : '');
    if (!parsed.ok) return parsed;
    return ok({
      prefix: prefixIn(parsed.value),
      constants: constantsIn(parsed.value),
      definitions: statementsOf(parsed.value).flatMap(definitionOf),
    });
  },
);
