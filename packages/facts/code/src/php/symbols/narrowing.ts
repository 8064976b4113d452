// What `instanceof` settles about the types of variables.
import { instance } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { className, isName } from './names';

/** For the rest of the branch, in which this condition holds or does not. */
export function narrow(walker: Walker, condition: SyntaxNode | undefined, holds: boolean): void {
  if (!condition) return;
  const { type, children, ownText } = condition;
  const [left, right] = children;
  if (type === 'parenthesized_expression') narrow(walker, left, holds);
  else if (type === 'unary_op_expression' && ownText.includes('!')) narrow(walker, left, !holds);
  else if (ownText.includes(holds ? '&&' : '||'))
    for (const one of children) narrow(walker, one, holds);
  else if (
    holds &&
    ownText.includes('instanceof') &&
    left?.type === 'variable_name' &&
    right &&
    isName(right)
  )
    walker.narrow(left.text, instance(className(walker, right.text, right.start, 'none')));
}
