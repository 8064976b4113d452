// An element of a component is a call of it, with its attributes as the one argument.
import { addArgument, callOf, nextExpected, UNKNOWN } from '@codegenie/symbols/building';
import { access } from './expressions';
import { nameOf, type Handlers } from './walker';

export const JSX: Handlers = {
  JSXOpeningElement(walker, { name, attributes, typeArguments }): undefined {
    const isComponent = name.type === 'JSXMemberExpression' || /^[^a-z]/.test(nameOf(name) ?? 'a');
    if (!isComponent) return void walker.visitAll(attributes);
    const call = callOf(access(walker, name, 'call'));
    call.typeArguments.push(...walker.visitAll(typeArguments?.params));
    const properties = nextExpected(call);
    addArgument(call, UNKNOWN);
    for (const one of attributes) {
      const key = one.type === 'JSXAttribute' ? nameOf(one.name) : undefined;
      if (one.type !== 'JSXAttribute' || key === undefined || key === 'key') walker.visit(one);
      else {
        const use = walker.isTyped ? 'write' : 'none';
        walker.visit(one.value, walker.member(properties, key, one.start, use));
      }
    }
  },
  JSXExpressionContainer: (walker, { expression }, expected) => walker.visit(expression, expected),
  JSXClosingElement: () => undefined,
};
