// Names and types. Pointers, references and `const` are dropped, since they do not change what a member is.
import { Flag, has, instance, UNKNOWN, unqualifiedIn } from '@codegenie/symbols/building';
import type { Declaration, Term, Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { transparent, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { textOf } from './context';

const LONGEST_SPELLING = 200;

const specializations = new WeakMap<Declaration, string>();

/** The last name in `a::b<c>`. */
export function lastNameOf(node: SyntaxNode): SyntaxNode {
  const isWrapper = /^(?:qualified_|template_|dependent_|nested_namespace)/.test(node.type);
  const inner = isWrapper ? (node.get('name') ?? node.children.at(-1)) : undefined;
  return inner ? lastNameOf(inner) : node;
}

export function templateArguments(walker: Walker, node: SyntaxNode | undefined): Term[] {
  const list = node?.get('arguments');
  if (list?.type === 'template_argument_list') return walker.visitAll(list.children);
  const inner =
    node?.get('name') ?? (node?.type.startsWith('dependent_') ? node.children[0] : undefined);
  return inner ? templateArguments(walker, inner) : [];
}

/** The arguments of the last name, with only the spaces that part two words. */
export function spellingOf(node: SyntaxNode | undefined): string | undefined {
  const list = node?.get('arguments');
  if (list?.type !== 'template_argument_list') return node && spellingOf(node.get('name'));
  const { text } = list;
  const start = text.slice(0, LONGEST_SPELLING).replace(/\s+(?!\w)|(?<!\w)\s+/g, '');
  return text.length > LONGEST_SPELLING ? `${start} ${text.length}` : start;
}

/** Call it before the body is read, where this spelling means the specialization itself. */
export function noteSpelling(specialization: Declaration, path: SyntaxNode): void {
  specializations.set(specialization, specialization.name + (spellingOf(path) ?? ''));
}

/** Whether it has a local or a template's parameter, which the same word elsewhere does not mean. */
function isBoundHere(walker: Walker, template: string, spelling: string): boolean {
  return unqualifiedIn(spelling).some((word) => {
    const bound = walker.peek(word);
    if (typeof bound !== 'object') return bound === 'local';
    if (bound.kind !== 'type_parameter') return has(bound, Flag.local);
    return !bound.parent || specializations.get(bound.parent) !== template + spelling;
  });
}

/** A value of the type that this node names, which is `named` with these arguments. */
export function valueOfType(walker: Walker, named: Term, given: Term[], node: SyntaxNode): Term {
  const of = instance(named, given);
  // The library's templates have no specializations that were read.
  const name = given.length === 0 || node.text.startsWith('std::') ? undefined : spellingOf(node);
  if (name === undefined) return of;
  return {
    op: 'specialized',
    of,
    name: isBoundHere(walker, lastNameOf(node).text, name) ? '' : name,
  };
}

/** What stands before the last `::`, if anything does. */
export function qualifierOf(walker: Walker, node: SyntaxNode, outer?: Term): Term | undefined {
  const name = node.type === 'qualified_identifier' ? node.get('name') : undefined;
  if (!name) return outer;
  const scope = node.get('scope');
  if (!scope) return qualifierOf(walker, name, { op: 'path', name: '' });
  const given = templateArguments(walker, scope);
  const named =
    scope.type === 'decltype' ? walker.visit(scope) : nameIn(walker, scope, 'type', outer);
  // An alias has the members of what it stands for, and a namespace has no instances.
  return qualifierOf(walker, name, {
    op: 'first',
    terms: [valueOfType(walker, named, given, scope), named],
  });
}

/** The name without its template arguments. Only its last part has this use. */
export function nameIn(walker: Walker, node: SyntaxNode, use: Use, outer?: Term): Term {
  const of = qualifierOf(walker, node, outer);
  const name = lastNameOf(node);
  const text = textOf(walker, name);
  return of ? walker.member(of, text, name.start, use) : walker.name(text, name.start, use);
}

export function namedType(walker: Walker, node: SyntaxNode, use: Use = 'type'): Term {
  return valueOfType(walker, nameIn(walker, node, use), templateArguments(walker, node), node);
}

export function isNamedType({ type }: SyntaxNode): boolean {
  return type === 'type_identifier' || type === 'template_type' || type === 'qualified_identifier';
}

/** The value of the node's `type`. Undefined for `auto`. */
export function typeIn(walker: Walker, node: SyntaxNode): Term | undefined {
  const type = node.get('type');
  if (!type || type.type === 'placeholder_type_specifier') return undefined;
  if (isNamedType(type)) return namedType(walker, type);
  // Overloads often differ in just this.
  const isText = type.text === 'char' && /^\s*[*]|\[/.test(node.get('declarator')?.text ?? '');
  return isText ? walker.builtin('char*') : walker.visit(type);
}

const named: Handler = (walker, node) => namedType(walker, node);
const primitive: Handler = (walker, { text }) => walker.builtin(text.replace(/\s+/g, ' '));

export const TYPES: Handlers = {
  type_identifier: named,
  template_type: named,
  primitive_type: primitive,
  sized_type_specifier: primitive,
  dependent_type(walker, { children: [type] }): Term {
    return type ? namedType(walker, type) : UNKNOWN;
  },
  type_descriptor(walker, node): Term | undefined {
    walker.visit(node.get('declarator'));
    return typeIn(walker, node);
  },
  decltype: transparent,
  trailing_return_type: transparent,
};
