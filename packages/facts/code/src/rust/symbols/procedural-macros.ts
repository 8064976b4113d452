// A procedural macro is a function, which is used as `#[name]`, `#[derive(Name)]` or `name!`. A glob or
// `#[macro_use]` can bring it unseen, so it is also filed for all files, under a name that no item can have.
import { Flag, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { lastNameOf, pathOf, prefixOf, textOf } from './paths';

const DEFINING = /^#\[proc_macro(?:(_attribute)|_derive\(\s*(\w+))?\b/;
const FILED = Flag.shared | Flag.uncertain;

export function declareMacro(
  walker: Walker,
  origin: Declaration,
  attributes: readonly SyntaxNode[],
): void {
  for (const { text } of attributes) {
    const [isMacro, isAttribute, derived] = DEFINING.exec(text) ?? [];
    if (derived) walker.generateFor(origin, 'function', derived, Flag.shared);
    if (derived ?? isAttribute)
      walker.generateFor(origin, 'constant', `#${derived ?? origin.name}`, FILED);
    else if (isMacro) walker.generateFor(origin, 'macro', `${origin.name}!`, FILED);
  }
}

function readFiled(walker: Walker, name: string, at: number): void {
  walker.member({ op: 'path', name: '' }, `#${name}`, at, 'read');
}

/** Macros have names of their own, so a function of the same file is never meant. */
export function readAttributeMacro(walker: Walker, path: SyntaxNode): void {
  const name = lastNameOf(path);
  const bound = walker.peek(name);
  const isImported =
    typeof bound === 'object' && bound.kind === 'import' && bound.type?.op === 'member';
  if (isImported || path.get('path')) pathOf(walker, path, 'call');
  else if (name !== 'test') readFiled(walker, name, path.start);
}

/** The grammar gives the names of all the paths as one list. Each path is a trait's as well as a macro's. */
export function readDerives(walker: Walker, names: readonly SyntaxNode[]): undefined {
  let prefix: Term | undefined;
  for (const node of names) {
    const { source, start, end } = node;
    const name = textOf(node);
    const member = prefix && walker.member(prefix, name, start, 'type');
    if (source.startsWith('::', end)) {
      prefix = member ?? prefixOf(walker, node);
      continue;
    }
    if (!member) walker.name(name, start, 'type');
    readFiled(walker, name, start);
    prefix = undefined;
  }
}
