// C's declarators, which wrap a name in the pointers, arrays and parameters of its type.
import { UNKNOWN, type Parameter } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { noteLocal } from './constructions';
import { textOf } from './context';
import { typeIn } from './types';

export interface Declarator {
  readonly name: SyntaxNode | undefined;
  /** If it declares a function, and no pointer to one. */
  readonly function: SyntaxNode | undefined;
  /** Array sizes, and the parameters of pointers to functions. */
  readonly rest: readonly SyntaxNode[];
}

function innerOf(node: SyntaxNode): SyntaxNode | undefined {
  return (
    node.get('declarator') ??
    node.children.find(
      ({ field, type }) =>
        field === '' && /declarator$|identifier$|^operator_|^template_f/.test(type),
    )
  );
}

export function unwrap(declarator: SyntaxNode | undefined): Declarator {
  const rest: SyntaxNode[] = [];
  let nearest: SyntaxNode | undefined;
  let name = declarator;
  for (
    ;
    name?.type.endsWith('declarator') && name.type !== 'structured_binding_declarator';
    name = innerOf(name)
  ) {
    if (name.type !== 'parenthesized_declarator') nearest = name;
    const part = name.get('size') ?? name.get('parameters');
    if (part) rest.push(part);
  }
  const isCast = name?.type === 'operator_cast' || name?.get('name')?.type === 'operator_cast';
  const own = isCast ? name : nearest?.type === 'function_declarator' ? nearest : undefined;
  return { name, function: own, rest: rest.filter((part) => part !== own?.get('parameters')) };
}

/** Types lose their pointers, so a local that is one is noted under a name of its own. */
export function notePointer(walker: Walker, declarator: SyntaxNode | undefined): void {
  const own = declarator?.type === 'init_declarator' ? declarator.get('declarator') : declarator;
  if (own?.type === 'pointer_declarator' || own?.type === 'array_declarator')
    walker.local(`*${textOf(walker, unwrap(own).name)}`, UNKNOWN);
}

export function isPointer(walker: Walker, node: SyntaxNode | undefined): boolean {
  return node?.type === 'identifier' && walker.peek(`*${textOf(walker, node)}`) !== undefined;
}

/** Declares them as locals too. */
export function readParameters(walker: Walker, list: SyntaxNode | undefined): Parameter[] {
  if (!list || /^\(\s*void\s*\)$/.test(list.text)) return [];
  const parameters = list.children.map((node): Parameter => {
    const { name, rest } = unwrap(node.get('declarator'));
    const stated = typeIn(walker, node) ?? UNKNOWN;
    const type = node.get('declarator')?.type.includes('function') ? UNKNOWN : stated;
    walker.block(() => walker.visitAll(rest));
    walker.visit(node.get('default_value'));
    if (name) walker.local(textOf(walker, name), type);
    noteLocal(walker, node, name);
    notePointer(walker, node.get('declarator'));
    const isOptional = node.type.startsWith('optional');
    return {
      name: '',
      type,
      arity: node.type.startsWith('variadic') ? 'rest' : isOptional ? 'optional' : 'required',
    };
  });
  return list.ownText.includes('...')
    ? [...parameters, { name: '', type: undefined, arity: 'rest' }]
    : parameters;
}
