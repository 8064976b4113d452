// A function's parameters. They are read in its head, and become locals only in its body.
import { either, Flag, has, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Parameter, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { annotation } from './annotations';

type Local = readonly [name: string, type: Term];

/** The names that `parametrize` fills, which are then no fixtures. */
export function parametrized(decorators: readonly SyntaxNode[]): string[] {
  const lists = decorators.flatMap(({ children: [call] }) =>
    call?.get('function')?.text.endsWith('parametrize')
      ? (call.get('arguments')?.children[0]?.text ?? '')
      : [],
  );
  return lists.join().match(/\w+/g) ?? [];
}

/** Gives the locals that they make in the body. */
export function readParameters(
  walker: Walker,
  declaration: Declaration,
  list: SyntaxNode | undefined,
  unstated: (name: SyntaxNode, position: number) => Term | undefined,
): Local[] {
  const nodes = list?.children.filter(({ type }) => !type.endsWith('separator')) ?? [];
  const locals: Local[] = [];
  declaration.parameters = nodes.map((node, at): Parameter => {
    const target = node.type.includes('parameter') ? (node.children[0] ?? node) : node;
    const name = target.children[0] ?? target;
    const value = node.get('value') && walker.visit(node.get('value'));
    const stated = node.get('type') && annotation(walker, node.get('type'));
    const implied = value ? undefined : unstated(name, at);
    const isReceiver = at === 0 && has(declaration, Flag.takesReceiver);
    const type =
      (isReceiver ? implied : stated) ?? implied ?? (value ? either([value, UNKNOWN]) : UNKNOWN);
    const container = { list_splat_pattern: 'list', dictionary_splat_pattern: 'dict' }[target.type];
    locals.push([
      name.text,
      container ? walker.builtin(container, container === 'list' ? [type] : [UNKNOWN, type]) : type,
    ]);
    return {
      name: name.text,
      type: stated,
      arity: container ? 'rest' : value ? 'optional' : 'required',
    };
  });
  return locals;
}

export function readBody<Result>(
  walker: Walker,
  owner: Declaration,
  locals: readonly Local[],
  read: () => Result,
): Result {
  return walker.body(owner, () => {
    for (const [name, type] of locals) walker.local(name, type);
    return read();
  });
}
