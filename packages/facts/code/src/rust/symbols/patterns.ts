// Patterns, and whatever matches one. A pattern's `expected` is the value that it is matched against.
import { either, entryOf, instance, itemOf, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { block, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { isCapitalized, pathOf, textOf } from './paths';

/** What an `Option` or a `Result` holds. */
export function valueIn(of: Term): Term {
  return of.op === 'unknown' ? of : { op: 'unwrap', of, name: '__value__' };
}

export function bindPattern(walker: Walker, node: SyntaxNode | undefined, value: Term): void {
  if (node?.type === 'identifier' && !isCapitalized(node.text)) walker.local(textOf(node), value);
  else walker.visit(node, value);
}

/** The grammar has no node for `_`, so commas give each part's position. */
function bindParts(
  walker: Walker,
  node: SyntaxNode,
  partAt: (position: number) => Term,
): undefined {
  let position = 0;
  let end = node.start;
  let isAfterRest = false;
  for (const part of node.children.filter(({ field }) => field !== 'type')) {
    position += node.source.slice(end, part.start).split(',').length - 1;
    end = part.end;
    isAfterRest ||= part.type === 'remaining_field_pattern';
    bindPattern(walker, part, isAfterRest ? UNKNOWN : partAt(position));
  }
}

const tupleStruct: Handler = (walker, node, matched = UNKNOWN) => {
  const path = node.get('type');
  const type = instance(pathOf(walker, path, 'type'));
  bindParts(walker, node, (position) => {
    if (path?.text === 'Some' || path?.text === 'Ok') return valueIn(matched);
    return path?.text === 'Err'
      ? walker.implied(matched, '__error__')
      : walker.implied(type, String(position));
  });
  return undefined;
};

const struct: Handler = (walker, node) => {
  const type = instance(pathOf(walker, node.get('type'), 'type'));
  for (const part of node.children.filter((one) => one.type === 'field_pattern')) {
    const name = part.get('name');
    const field = walker.member(type, textOf(name), name?.start ?? part.start, 'read');
    const pattern = part.get('pattern');
    if (pattern) bindPattern(walker, pattern, field);
    else walker.local(textOf(name), field);
  }
  return undefined;
};

const each: Handler = (walker, node, matched = UNKNOWN) => {
  for (const part of node.children.filter(({ field }) => field !== 'condition'))
    bindPattern(walker, part, matched);
  walker.visit(node.get('condition'));
  return undefined;
};

const binding: Handler = (walker, node) => {
  const stated = node.get('type');
  const type = stated && walker.visit(stated);
  const value = walker.visit(node.get('value'), type);
  walker.visit(node.get('alternative'));
  bindPattern(walker, node.get('pattern'), type ?? value);
  return undefined;
};

export const PATTERNS: Handlers = {
  tuple_struct_pattern: tupleStruct,
  struct_pattern: struct,
  match_pattern: each,
  or_pattern: each,
  ref_pattern: each,
  mut_pattern: each,
  reference_pattern: each,
  captured_pattern: each,
  tuple_pattern: (walker, node, matched = UNKNOWN) =>
    bindParts(walker, node, (position) => entryOf(matched, position)),
  slice_pattern(walker, node, matched = UNKNOWN): undefined {
    for (const part of node.children)
      bindPattern(walker, part, part.text.endsWith('..') ? matched : itemOf(matched));
  },
  let_declaration: binding,
  let_condition: binding,
  while_expression: block,
  if_expression(walker, node): Term {
    const value = walker.block(() => {
      walker.visit(node.get('condition'));
      return walker.visit(node.get('consequence'));
    });
    return either([value, walker.visit(node.get('alternative')?.children[0])]);
  },
  for_expression(walker, node): undefined {
    const item = itemOf(walker.visit(node.get('value')));
    walker.block(() => {
      bindPattern(walker, node.get('pattern'), item);
      walker.visit(node.get('body'));
    });
  },
  match_expression(walker, node): Term {
    const subject = walker.visit(node.get('value'));
    const results = (node.get('body')?.children ?? []).map((arm) =>
      walker.block(() => {
        walker.visit(arm.get('pattern'), subject);
        return walker.visit(arm.get('value') ?? arm);
      }),
    );
    return either(results);
  },
};
