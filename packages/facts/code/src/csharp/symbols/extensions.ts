// Extension members: a method whose first parameter says `this`, or any member of an `extension(…)` block.
import { Flag, UNKNOWN, type Declaration } from '@codegenie/symbols/building';
import { declareStandIn } from '../../syntax/extension';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { declareTypeParameters, parametersIn, says } from './heads';
import { simpleNameOf } from './types';

const BLOCK =
  /^([ \t]*)extension((?:<[\w, ]{1,100}>)?\([^;{}=\n]{1,300}?)\)(?=[^;{}=()]{0,300}(?:\(\))?\s{0,100}\{)/gm;
const BLOCK_NAME = '_';

/** The block that each of its members stands in. */
const blocks = new WeakMap<SyntaxNode, SyntaxNode>();

/** The grammar has no such block, so each becomes a class of the same length, with a primary constructor. */
export function withBlocksAsClasses(text: string): string {
  return text.replace(BLOCK, (_, indent: string, head: string) =>
    /[\w>\]?] \w+$/.test(head)
      ? `${indent}class ${BLOCK_NAME}  ${head})`
      : `${indent}class ${BLOCK_NAME}${head} _)`,
  );
}

export function isExtensionBlock(node: SyntaxNode): boolean {
  return node.get('name')?.text === BLOCK_NAME && node.ofType('parameter_list') !== undefined;
}

/** Its members belong to the class around it. */
export function readExtensionBlock(walker: Walker, block: SyntaxNode): undefined {
  const members = block.get('body')?.children ?? [];
  for (const member of members) blocks.set(member, block);
  walker.visitAll(members);
  return undefined;
}

/** Reads a member's head, which in a block starts with that block's type parameters and receiver. */
export function withReceiver(
  walker: Walker,
  member: Declaration,
  node: SyntaxNode,
  read: () => void,
): void {
  const block = blocks.get(node);
  if (!block) return read();
  declareTypeParameters(walker, member, block);
  const { typeParameters } = member;
  const receivers = parametersIn(walker, block.ofType('parameter_list'));
  for (const { name, value } of receivers) walker.local(name, value);
  read();
  member.typeParameters = [...typeParameters, ...member.typeParameters];
  member.parameters = [...receivers, ...member.parameters];
  member.flags |= Flag.static;
}

/** Makes it a member of the type that it extends, if it extends one. */
export function extendWith(walker: Walker, member: Declaration, node: SyntaxNode): void {
  const block = blocks.get(node);
  const head = block ?? node;
  const first = head.ofType('parameter_list')?.ofType('parameter');
  const stated = first && (block || says(first, 'this')) ? first.get('type') : undefined;
  if (!stated) return;
  const name = simpleNameOf(stated);
  const isOfAny =
    name === 'Object' ||
    head.ofType('type_parameter_list')?.children.some(({ text }) => text === name);
  declareStandIn(walker, member, node, {
    name: isOfAny ? '*' : name,
    type: member.parameters[0]?.type ?? UNKNOWN,
    isPrivate: !says(node, 'public') && !says(node, 'internal'),
  });
}
