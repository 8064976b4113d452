// What `a::b::c` names.
import { UNKNOWN, type Declaration, type Term, type Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { LIBRARY_TYPES } from './library';

export function textOf(name: SyntaxNode | undefined): string {
  return name?.text.replace(/^r#/, '') ?? '';
}

export function isCapitalized(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

export function lastNameOf(node: SyntaxNode): string {
  const inner = node.get('name') ?? node.get('type') ?? node.get('trait');
  return inner ? lastNameOf(inner) : textOf(node);
}

/** The modules around the current place, from the innermost to the file. */
export function modulesAround(walker: Walker): Declaration[] {
  const modules: Declaration[] = [];
  for (let at: Declaration | undefined = walker.owner; at; at = at.parent)
    if (at.kind === 'module' || at.kind === 'file') modules.push(at);
  return modules;
}

function moduleAbove(walker: Walker, levels: number): Term {
  const modules = modulesAround(walker);
  const declaration = modules[levels];
  if (declaration) return { op: 'declared', declaration };
  return walker.module(
    Array.from({ length: levels - modules.length + 1 }, () => 'super').join('::'),
  );
}

function keywordPath(walker: Walker, text: string): Term | undefined {
  if (text === 'crate' || text === '$crate') return walker.module('crate');
  if (text === 'self') return moduleAbove(walker, 0);
  if (text === 'Self') return walker.self;
  return /^super(?:::super)*$/.test(text)
    ? moduleAbove(walker, text.split('::').length)
    : undefined;
}

/** What comes before a `::`. It can be a crate, or a type of the standard library. */
export function prefixOf(walker: Walker, node: SyntaxNode): Term {
  if (/^(?:generic|bracketed)_type/.test(node.type)) return walker.visit(node);
  const keyword = keywordPath(walker, node.text);
  if (keyword) return keyword;
  const name = lastNameOf(node);
  const named = pathOf(walker, node, 'type');
  if (LIBRARY_TYPES.has(name)) return { op: 'first', terms: [named, walker.builtin(name)] };
  const mayBeCrate = !node.get('path') && !isCapitalized(name);
  return mayBeCrate ? { op: 'first', terms: [walker.module(name), named] } : named;
}

/** What a path in a string names. It is no use of that. */
export function impliedPath(walker: Walker, path: string): Term {
  const [start = '', ...rest] = path.replace(/^::/, '').split(/::(?!super\b)/);
  const first: Term = keywordPath(walker, start) ?? {
    op: 'first',
    terms: [walker.module(start), walker.name(start, 0, 'none')],
  };
  return rest.reduce<Term>((of, name) => walker.implied(of, name), first);
}

/** Only its last name has this use. */
export function pathOf(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (!node) return UNKNOWN;
  if (node.text === 'Self') return { op: 'class', of: walker.self };
  if (node.type.startsWith('generic_type')) return pathOf(walker, node.get('type'), use);
  const path = node.get('path');
  const name = node.get('name') ?? node;
  return path
    ? walker.member(prefixOf(walker, path), textOf(name), name.start, use)
    : walker.name(textOf(name), name.start, use);
}
