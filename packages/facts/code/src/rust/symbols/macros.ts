// Macros are not expanded. Their arguments are read as the code that they look like, and otherwise
// each word in them may mean any definition of its name.
import { Flag, NOTHING, UNKNOWN, type Term } from '@codegenie/symbols/building';
import { moved } from '../../syntax/fragment';
import { addNamedUses, IN_RUST_ATTRIBUTES } from '../../syntax/named-in-strings';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { TEMPLATE } from '../lexicon';
import { readItems } from './modules';
import { lastNameOf, prefixOf, textOf } from './paths';

const NEVER_RETURNS = /^(?:panic|unreachable|todo|unimplemented|bail)$/;
/** As in `{LIMIT}`, or for a width, `{:WIDTH$}`. */
const CAPTURE =
  /(?<=(?<!\{)\{)\p{Lu}[\p{L}\p{N}_]*(?=[:}])|(?<=[:.<^>0])\p{Lu}[\p{L}\p{N}_]*(?=\$)/gu;

export function looseTokens(walker: Walker, node: SyntaxNode): undefined {
  const { source, type, start, end } = node;
  if (type === 'identifier')
    walker.loose(textOf(node), start, source[end] === '(' ? 'call' : 'read');
  if (type === 'string_literal') addNamedUses(walker, node, IN_RUST_ATTRIBUTES);
  for (const child of node.children) looseTokens(walker, child);
}

export function readCapturedConstants(walker: Walker, tokens: SyntaxNode): void {
  for (const { start, text } of tokens.children.filter(({ type }) => type === 'string_literal'))
    for (const { 0: constant, index } of text.matchAll(CAPTURE))
      walker.name(constant, start + index, 'read');
}

/** The first node of this type, if what the brackets hold parses between `before` and `after`. */
function parsedAs(
  walker: Walker,
  tokens: SyntaxNode,
  type: string,
  before: string,
  after: string,
  inner = tokens.text.slice(1, -1),
): SyntaxNode | undefined {
  const parsed = walker.parse(before + inner + after);
  let node = parsed?.errors.length === 0 ? parsed.root : undefined;
  while (node && node.type !== type) node = node.children.at(-1);
  return node && moved(node, tokens.source, tokens.start + 1 - before.length);
}

/** `matches!(value, pattern)` is a `match` with one arm. The brace takes the comma's place. */
function asMatch(walker: Walker, tokens: SyntaxNode): SyntaxNode | undefined {
  const inner = tokens.text.slice(1, -1).replace(/,\s*$/, '');
  const isBare = (at: number): boolean =>
    !tokens.children.some(({ start, end }) => start <= at && at < end);
  const comma = [...inner.matchAll(/,/g)].find(({ index }) => isBare(tokens.start + 1 + index));
  const arm = comma && `${inner.slice(0, comma.index)}{${inner.slice(comma.index + 1)}`;
  return arm
    ? parsedAs(walker, tokens, 'match_expression', 'const _:_=match ', '=>()};', arm)
    : undefined;
}

/** Each arm of `cfg_if!` holds the items for one platform. */
function readArms(walker: Walker, tokens: SyntaxNode): Term {
  for (const arm of tokens.children.filter(({ text }) => text.startsWith('{')))
    readArguments(walker, '', arm);
  return UNKNOWN;
}

function readArguments(walker: Walker, name: string, tokens: SyntaxNode): Term {
  if (name === 'cfg_if') return readArms(walker, tokens);
  const code =
    (name === 'matches' ? asMatch(walker, tokens) : undefined) ??
    (tokens.text.startsWith('{')
      ? undefined
      : parsedAs(walker, tokens, 'array_expression', 'const _:_=[', '];'));
  if (code) return walker.visit(code);
  const block = parsedAs(walker, tokens, 'block', 'fn f(){', '}');
  if (block) readItems(walker, block);
  else looseTokens(walker, tokens);
  return UNKNOWN;
}

const invocation: Handler = (walker, node) => {
  const macro = node.get('macro');
  const tokens = node.ofType('token_tree');
  if (!macro || !tokens) return undefined;
  const name = lastNameOf(macro);
  const path = macro.get('path');
  if (path) prefixOf(walker, path);
  // A macro is found by its place in the text and not by a path, so the nearest of its name is taken.
  walker.member({ op: 'path', name: '' }, `${name}!`, (macro.get('name') ?? macro).start, 'call');
  if (TEMPLATE.test(name)) return looseTokens(walker, tokens);
  readCapturedConstants(walker, tokens);
  const value = tokens.children.length > 0 ? readArguments(walker, name, tokens) : UNKNOWN;
  if (name === 'format') return walker.builtin('String');
  if (NEVER_RETURNS.test(name)) return NOTHING;
  return name === 'vec' ? value : UNKNOWN;
};

/** It is filed as `name!`, apart from functions. */
const definition: Handler = (walker, node) => {
  const name = node.get('name');
  const place = { ...placeOf(node, name), headEnd: name?.end };
  const declaration = walker.declare('macro', textOf(name), place, Flag.hidden);
  const flags = Flag.shared | Flag.global;
  const alias = walker.declareIn(walker.file, 'import', `${declaration.name}!`, place, flags);
  alias.type = { op: 'declared', declaration };
  walker.body(declaration, () => {
    for (const rule of node.children)
      for (const body of rule.all('right')) looseTokens(walker, body);
  });
  return undefined;
};

export const MACROS: Handlers = { macro_invocation: invocation, macro_definition: definition };
