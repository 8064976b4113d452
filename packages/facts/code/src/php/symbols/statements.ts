// Whatever gives a variable a value, or decides which value it has.
import { either, entryOf, itemOf, UNKNOWN, type Term } from '@codegenie/symbols/building';
import { posix } from 'node:path';
import { importFile } from '../../syntax/file-imports';
import type { SyntaxNode } from '../../syntax/node';
import { ignore, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { propertiesOf } from './declarations';
import { tagsOf } from './docblock';
import { member } from './expressions';
import { narrow } from './narrowing';

const PATH =
  /^\(?\s*(?:(__DIR__|dirname\(__FILE__\)|dirname\(__DIR__(?:, *(\d))?\))\s*\.\s*)?(?:'([^']*)'|"([^"$]*)")\s*\)?$/;

function assign(walker: Walker, target: SyntaxNode | undefined, value: Term): void {
  if (target?.type === 'variable_name') walker.local(target.text, value);
  else if (target?.type === 'by_ref') assign(walker, target.children[0], value);
  else if (target?.type === 'list_literal')
    for (const one of target.children) assign(walker, one, entryOf(value));
  else if (target?.type.endsWith('access_expression')) {
    member(walker, target, 'write');
    const field =
      target.get('object')?.text === '$this' &&
      propertiesOf(walker).get(target.get('name')?.text ?? '');
    if (field && field.parent === walker.type) walker.infer(field, value);
  } else walker.visit(target);
}

/** A `@var` before a statement says what a variable is. */
function noted(walker: Walker, node: SyntaxNode, assigned?: SyntaxNode): void {
  for (const { type, variable } of tagsOf(walker, node, 'var'))
    walker.local(variable || (assigned?.text ?? ''), type, { isTyped: true });
}

/** An `if` with no `else`, whose body always leaves. */
function isGuard(node: SyntaxNode): boolean {
  const body =
    node.type === 'if_statement' && !node.get('alternative') ? node.get('body') : undefined;
  const last = body?.type === 'compound_statement' ? body.children.at(-1) : body;
  return /^(?:return|throw|continue|break)\b/.test(last?.text ?? '');
}

const conditional: Handler = (walker, node) => {
  const condition = node.get('condition');
  const subject = walker.visit(condition);
  const values = node.get('body') ? [] : [subject];
  for (const child of node.children.filter((one) => one !== condition))
    walker.branch(() => {
      if (child.field === 'body') narrow(walker, condition, true);
      values.push(walker.visit(child));
    });
  if (isGuard(node)) narrow(walker, condition, false);
  return either(values);
};

const branch: Handler = (walker, node) => {
  walker.branch(() => walker.visitAll(node.children));
  return undefined;
};
const loop: Handler = (walker, node) => {
  walker.branch(() => walker.visitAll(node.children), true);
  return undefined;
};

const foreach: Handler = (walker, node) => {
  const [items, target, ...body] = node.children;
  const item = itemOf(walker.visit(items));
  const [value, key] = target?.type === 'pair' ? target.children.toReversed() : [target];
  walker.branch(() => {
    assign(walker, key, UNKNOWN);
    assign(walker, value, item);
    noted(walker, node, value);
    walker.visitAll(body);
  }, true);
  return undefined;
};

const include: Handler = (walker, node) => {
  const [, folder, levels = '1', single, double] = PATH.exec(node.children[0]?.text ?? '') ?? [];
  const path = single ?? double;
  const up = folder?.startsWith('dirname(__DIR__') ? '../'.repeat(Number(levels)) : '';
  const relative = folder && path ? posix.join('.', up, path).replace(/^(?!\.\.\/)/, './') : path;
  importFile(walker, relative, node.start);
  walker.visitAll(node.children);
  return undefined;
};

const assignment: Handler = (walker, node) => {
  const value = walker.visit(node.get('right'));
  assign(walker, node.get('left'), value);
  return value;
};

export const STATEMENTS: Handlers = {
  assignment_expression: assignment,
  reference_assignment_expression: assignment,
  augmented_assignment_expression(walker, node): Term {
    const left = node.get('left');
    const value = either(walker.visitAll(node.children));
    if (node.ownText.includes('??')) assign(walker, left, value);
    return value;
  },
  expression_statement(walker, node): undefined {
    const [expression] = node.children;
    const assigned =
      expression?.type === 'assignment_expression' ? expression.get('left') : undefined;
    if (!assigned) noted(walker, node);
    walker.visit(expression);
    if (assigned) noted(walker, node, assigned);
  },
  return_statement(walker, node): undefined {
    noted(walker, node);
    walker.function.returned.push(walker.visit(node.children[0]));
  },
  yield_expression(walker, node): undefined {
    walker.visitAll(node.children);
    walker.function.returned.push(UNKNOWN);
  },
  catch_clause(walker, node): undefined {
    walker.branch(() => {
      assign(walker, node.get('name'), walker.visit(node.get('type')));
      walker.visit(node.get('body'));
    });
  },
  if_statement: conditional,
  else_if_clause: conditional,
  conditional_expression: conditional,
  case_statement: branch,
  default_statement: branch,
  foreach_statement: foreach,
  for_statement: loop,
  while_statement: loop,
  do_statement: loop,
  require_expression: include,
  require_once_expression: include,
  include_expression: include,
  include_once_expression: include,
  goto_statement: ignore,
  named_label_statement: ignore,
};
