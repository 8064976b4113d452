import { Flag, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from './node';
import { placeOf, type Walker } from './walker';

export interface Receiver {
  /** The simple name of its type, or `*` if that can be any type. */
  readonly name: string;
  readonly type: Term;
  readonly isPrivate: boolean;
}

/** Makes a static function, whose first parameter is its receiver, a member of that type too. */
export function declareStandIn(
  walker: Walker,
  original: Declaration,
  node: SyntaxNode,
  receiver: Receiver,
): void {
  const place = placeOf(node, undefined);
  const block = walker.declare('extension', receiver.name, place);
  block.type = receiver.type;
  block.typeParameters = original.typeParameters;
  const flags =
    Flag.standIn | Flag.implicit | Flag.static | (receiver.isPrivate ? 0 : Flag.exported);
  const standIn = walker.declareIn(block, original.kind, original.name, place, flags);
  standIn.type = original.type;
  standIn.parameters = original.parameters.slice(1);
  standIn.typeParameters = original.typeParameters;
  standIn.supertypes = [{ op: 'declared', declaration: original }];
}
