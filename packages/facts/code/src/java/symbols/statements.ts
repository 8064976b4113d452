// Whatever declares a local, or ends its scope.
import { either, itemOf, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { block, ignore, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { withDimensions } from './types';

/** Undefined for `var`. */
function statedType(walker: Walker, node: SyntaxNode): Term | undefined {
  walker.visit(node.ofType('modifiers'));
  const type = node.get('type');
  // `val` is Lombok's.
  return /^(?:var|(?:lombok\.)?val)$/.test(type?.text ?? '') ? undefined : walker.visit(type);
}

function declareLocal(walker: Walker, node: SyntaxNode, stated: Term | undefined): undefined {
  const type = stated && withDimensions(walker, stated, node);
  const value = walker.visit(node.get('value'), type);
  walker.local(node.get('name')?.text ?? '', type ?? value);
}

const pattern: Handler = (walker, node) => {
  const name = node.children.at(-1);
  const type = node.children.at(-2);
  walker.local(name?.text ?? '', type?.text === 'var' ? UNKNOWN : walker.visit(type));
  return undefined;
};

const switchExpression: Handler = (walker, node) => {
  const subject = walker.visit(node.get('condition'));
  const results: Term[] = [];
  walker.block(() => {
    for (const part of node.get('body')?.children.flatMap(({ children }) => children) ?? []) {
      const isConstant = ({ type }: SyntaxNode): boolean =>
        part.type === 'switch_label' && type === 'identifier';
      // A case names an enum's constant without its type. Any other constant is named as usual.
      for (const { text, start } of part.children.filter(isConstant)) {
        walker.name(text, start, 'read');
        walker.member(subject, text, start, 'read');
      }
      if (part.type === 'switch_label')
        walker.visitAll(part.children.filter((one) => !isConstant(one)));
      else if (part.type !== 'throw_statement') results.push(walker.visit(part));
      else walker.visit(part);
    }
  });
  return either(results);
};

/** A pattern's variable outlives its statement only if the test is negated, or has an `else` that leaves. */
const conditional: Handler = (walker, node): undefined => {
  const condition = node.get('condition')?.text ?? '';
  const read = (): unknown => walker.visitAll(node.children);
  if (condition.includes('instanceof') && !/!\s*\(/.test(condition) && !node.get('alternative'))
    walker.block(read);
  else read();
};

export const STATEMENTS: Handlers = {
  if_statement: conditional,
  block,
  constructor_body: block,
  for_statement: block,
  catch_clause: block,
  try_with_resources_statement: block,
  switch_expression: switchExpression,
  type_pattern: pattern,
  record_pattern_component: pattern,
  break_statement: ignore,
  continue_statement: ignore,
  labeled_statement: (walker, node) => walker.visit(node.children[1]),
  expression_statement: (walker, node) => walker.visit(node.children[0]),
  return_statement(walker, node): undefined {
    const { returned, expected } = walker.function;
    returned.push(walker.visit(node.children[0], expected));
  },
  local_variable_declaration(walker, node): undefined {
    const type = statedType(walker, node);
    for (const declarator of node.all('declarator')) declareLocal(walker, declarator, type);
  },
  resource: (walker, node) =>
    node.get('name')
      ? declareLocal(walker, node, statedType(walker, node))
      : walker.visit(node.children[0]),
  enhanced_for_statement(walker, node): undefined {
    const items = walker.visit(node.get('value'));
    walker.block(() => {
      const type = statedType(walker, node);
      walker.local(
        node.get('name')?.text ?? '',
        type ? withDimensions(walker, type, node) : itemOf(items),
      );
      walker.visit(node.get('body'));
    });
  },
  catch_formal_parameter(walker, node): undefined {
    walker.local(
      node.get('name')?.text ?? '',
      either(walker.visitAll(node.ofType('catch_type')?.children)),
    );
  },
  instanceof_expression(walker, node): Term {
    walker.visit(node.get('left'));
    const type = walker.visit(node.get('right') ?? node.get('pattern'));
    const name = node.get('name');
    if (name) walker.local(name.text, type);
    return walker.builtin('_boolean');
  },
};
