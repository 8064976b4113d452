// The aliases in a bundler's or test runner's config, as far as they can be told without running it.
import type { Node, ParseResult } from 'oxc-parser';
import { isMember, isNamed, keyOf, literalOf } from './literals';
import type { Mapping } from './patterns';
import { nodesAround } from './syntax-tree';

/** Targets are relative to the config's folder. */
export type Alias = Mapping<string>;

type Constants = ReadonlyMap<string, Node>;

const HINT = /\b(?:alias|moduleNameMapper)\b(?=['"]?\s*[:=,}(])/g;
/** How far one constant may lead to the next. */
const DEEPEST = 8;

function constantsOf({ program }: ParseResult): Constants {
  const constants = new Map<string, Node>();
  for (const statement of program.body) {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    for (const { id, init } of node?.type === 'VariableDeclaration' ? node.declarations : [])
      if (id.type === 'Identifier' && init) constants.set(id.name, init);
  }
  return constants;
}

function joinAll(parts: readonly (string | undefined)[], separator: string): string | undefined {
  return parts.includes(undefined) ? undefined : parts.join(separator);
}

/** Any call is taken to join its arguments, as `path.resolve` and the helpers around it do. */
function pathOf(node: Node, constants: Constants, depth = 0): string | undefined {
  if (depth > DEEPEST) return undefined;
  const inner = (one: Node): string | undefined => pathOf(one, constants, depth + 1);
  switch (node.type) {
    case 'Identifier': {
      const value = constants.get(node.name);
      return node.name === '__dirname' ? '.' : value && inner(value);
    }
    case 'MemberExpression':
      if (node.object.type === 'MetaProperty')
        return isNamed(node.property, 'dirname') ? '.' : './config';
      return isNamed(node.property, 'pathname') ? inner(node.object) : undefined;
    case 'NewExpression':
      return node.arguments[0] && inner(node.arguments[0]);
    case 'CallExpression': {
      if (isMember(node.callee, 'process', 'cwd')) return '.';
      const path = joinAll(node.arguments.map(inner), '/');
      const isParent = isNamed(node.callee, 'dirname') || isMember(node.callee, 'path', 'dirname');
      return path && isParent ? `${path}/..` : path;
    }
    case 'BinaryExpression':
      return joinAll([inner(node.left), inner(node.right)], '');
    case 'TemplateLiteral':
      return joinAll(
        node.quasis.flatMap(({ value }, at) => {
          const expression = node.expressions[at];
          return expression ? [value.raw, inner(expression)] : [value.raw];
        }),
        '',
      );
    default:
      return literalOf(node)?.replace('<rootDir>', '.');
  }
}

/** A name stands for itself and all below it. webpack's `name$` is only itself. */
export function aliasesNamed(name: string, targets: string[]): Alias[] {
  if (name.includes('*')) return [{ pattern: name, targets }];
  if (/.\$$/.test(name)) return [{ pattern: name.slice(0, -1), targets }];
  const below = { pattern: name.replace(/\/?$/, '/*'), targets: targets.map((one) => `${one}/*`) };
  return [{ pattern: name, targets }, below];
}

/** Only a regular expression that is plain text, with at most one `(.*)`. */
function aliasesMatching(source: string, targets: string[]): Alias[] {
  const body = source.replace(/^\^|(?<!\\)\$$/g, '');
  const parts = body.split(/\(\.[*+]\)/);
  if (parts.length > 2 || parts.some((part) => /[\\^$*+?()[\]{}|]/.test(part.replace(/\\\W/g, ''))))
    return [];
  const pattern = parts.join('*').replace(/\\(\W)/g, '$1');
  return parts.length === 1 && !source.endsWith('$')
    ? [{ pattern: `${pattern}*`, targets: targets.map((one) => `${one}/*`) }]
    : [{ pattern, targets: targets.map((one) => one.replace('$1', '*')) }];
}

function propertiesOf(node: Node | null): [key: string, value: Node][] {
  return (node?.type === 'ObjectExpression' ? node.properties : []).flatMap((one) => {
    const key = one.type === 'Property' ? keyOf(one.key, one.computed) : null;
    return one.type === 'Property' && key !== null ? [[key, one.value] as [string, Node]] : [];
  });
}

function aliasesIn(table: Node, areKeysRegular: boolean, constants: Constants): Alias[] {
  const targetsOf = (value: Node): string[] =>
    (value.type === 'ArrayExpression' ? value.elements : [value]).flatMap(
      (one) => (one && pathOf(one, constants)) ?? [],
    );
  if (table.type !== 'ArrayExpression')
    return propertiesOf(table).flatMap(([key, value]) =>
      key === 'entries' && /^(?:Array|Object)Expression$/.test(value.type)
        ? aliasesIn(value, false, constants)
        : (areKeysRegular || key.startsWith('^') ? aliasesMatching : aliasesNamed)(
            key,
            targetsOf(value),
          ),
    );
  return table.elements.flatMap((element) => {
    const { find, replacement } = Object.fromEntries<Node | undefined>(propertiesOf(element));
    if (!find || !replacement) return [];
    if ('regex' in find) return aliasesMatching(find.regex.pattern, targetsOf(replacement));
    const name = literalOf(find);
    return name === null ? [] : aliasesNamed(name, targetsOf(replacement));
  });
}

/** What `alias: …`, `config.resolve.alias = …` and Rollup's `alias(…)` are given. */
function tableOf(node: Node): [name: string | null, table: Node | undefined] {
  if (node.type === 'Property') return [keyOf(node.key, node.computed), node.value];
  if (node.type === 'CallExpression') return [keyOf(node.callee, false), node.arguments[0]];
  if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression')
    return [keyOf(node.left.property, node.left.computed), node.right];
  return [null, undefined];
}

export function statedAliases(parsed: ParseResult, text: string): Alias[] {
  const hints = Array.from(text.matchAll(HINT), ({ index }) => index);
  if (hints.length === 0) return [];
  const constants = constantsOf(parsed);
  return nodesAround(parsed.program, hints).flatMap((node) => {
    const [name, value] = tableOf(node);
    const table = value?.type === 'Identifier' ? constants.get(value.name) : value;
    if (!table || (name !== 'alias' && name !== 'moduleNameMapper')) return [];
    return aliasesIn(table, name !== 'alias', constants).filter((one) => one.targets.length > 0);
  });
}
