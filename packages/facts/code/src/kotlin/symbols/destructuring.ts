// `val (name, age) = user` reads a data class's properties by position. Each is filed under its position,
// for a value of known type, and under its name and position, which is enough to go by for any value.
import { Doubt, type Declaration, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { textOf } from './types';

export function declareComponent(walker: Walker, property: Declaration, position: number): void {
  for (const name of ['', property.name])
    walker.generateFor(property, 'field', `${name}#${position}`);
}

export function readComponent(walker: Walker, of: Term, part: SyntaxNode, position: number): void {
  const name = textOf(part.ofType('identifier'));
  if (name === '_') return;
  walker.member(of, `${name}#${position}`, part.start, 'read');
  walker.suggested(of, `#${position}`, part.start, 'read', Doubt.slight);
}
