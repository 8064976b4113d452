import { either, entryOf, instance, itemOf, NOTHING, UNKNOWN } from '@codegenie/symbols/building';
import type { Term, Use } from '@codegenie/symbols/building';
import { IN_CSHARP, withNamedUses } from '../../syntax/named-in-strings';
import type { SyntaxNode } from '../../syntax/node';
import { literal, operandsOf, transparent } from '../../syntax/walker';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { bindPattern } from './patterns';
import { simpleName, typeArguments, typeIn } from './types';

const COMPARISON = /[<>=!]=|&&|\|\||(?<![<>])[<>](?![<>])/;
const OPERATIONS = new Set([
  'binary_expression',
  'prefix_unary_expression',
  'cast_expression',
  'await_expression',
]);
const TESTS = new Set(['is_pattern_expression', 'is_expression']);

/** The grammar reads `a ?? b?.C()` as `(a ?? b)?.C()`, and so with every other operator. */
function lastOperandOf(walker: Walker, node: SyntaxNode): Term {
  const last = node.children.at(-1);
  if (!last || !OPERATIONS.has(node.type)) return walker.visit(node);
  if (node.type === 'cast_expression') typeIn(walker, node.get('type'));
  else walker.visitAll(node.children.slice(0, -1));
  return lastOperandOf(walker, last);
}

/** The grammar has no node for `this` or `base`. */
function receiverOf(walker: Walker, node: SyntaxNode): Term {
  const receiver = node.get('expression') ?? node.get('condition');
  if (!receiver || receiver.type === 'this' || receiver.type === 'base') {
    if (node.text.startsWith('base')) return walker.super;
    return node.text.startsWith('this') ? walker.self : UNKNOWN;
  }
  if (node.type === 'conditional_access_expression') return lastOperandOf(walker, receiver);
  const value = walker.visit(receiver);
  // It reads `x is A.B` as `(x is A).B`.
  return TESTS.has(receiver.type) ? UNKNOWN : value;
}

function named(walker: Walker, of: Term | undefined, name: SyntaxNode, use: Use): Term {
  if (use === 'call' || name.type !== 'generic_name') return simpleName(walker, of, name, use);
  // Either a generic type, or a generic method that is passed as a value.
  const isMethod = !/^\s*[.?]/.test(name.source.slice(name.end, name.end + 40));
  const site = simpleName(walker, of, name, isMethod ? 'call' : 'type');
  const given = typeArguments(walker, name);
  return isMethod ? site : instance(site, given);
}

/** In `Status.Active`, the name may be a type, even where a property has that name too. */
function noteMember(receiver: Term, member: Term): void {
  const site = member.op === 'instance' ? member.of : member;
  if (receiver.op === 'name' && site.op === 'member' && /^\p{Lu}/u.test(receiver.name))
    receiver.member = site;
}

export function access(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node?.type === 'identifier' || node?.type === 'generic_name')
    return named(walker, undefined, node, use);
  if (node?.type !== 'member_access_expression' && node?.type !== 'conditional_access_expression')
    return walker.visit(node);
  const receiver = receiverOf(walker, node);
  const name = (node.ofType('member_binding_expression') ?? node).get('name');
  if (!name) {
    walker.visit(node.children.at(-1));
    return entryOf(receiver);
  }
  const member = named(walker, receiver, name, use);
  if (node.type === 'member_access_expression') noteMember(receiver, member);
  return member;
}

const read: Handler = (walker, node) => access(walker, node, 'read');

const binary: Handler = (walker, node, expected) => {
  const isFallback = node.ownText.includes('??');
  const terms = walker.visitAll(operandsOf(node), isFallback ? expected : undefined);
  if (isFallback) return { op: 'first', terms };
  return COMPARISON.test(node.ownText) ? walker.builtin('Boolean') : { op: 'widest', terms };
};

const unary: Handler = (walker, node) => {
  const isChange = /\+\+|--/.test(node.ownText);
  return access(walker, node.children[0], isChange ? 'write' : 'read');
};

const assignment: Handler = (walker, node) => {
  const left = node.get('left');
  if (left?.type === 'tuple_expression')
    return bindPattern(walker, left, walker.visit(node.get('right')));
  const target = access(walker, left, 'write');
  walker.visit(node.get('right'), target);
  return target;
};

/** `[1, ..rest]`, which this grammar sometimes takes for an index. */
const collection: Handler = (walker, node, expected) => {
  walker.visitAll(node.children, expected && itemOf(expected));
  return expected?.op === 'expected' ? UNKNOWN : expected;
};

function numberType(text: string): string {
  if (/^0[xb]/i.test(text)) return 'Int32';
  if (/m$/i.test(text)) return 'Decimal';
  if (/f$/i.test(text)) return 'Single';
  if (/[.ed]/i.test(text)) return 'Double';
  return /l/i.test(text) ? 'Int64' : 'Int32';
}

const number: Handler = (walker, node) => walker.builtin(numberType(node.text));

export const EXPRESSIONS: Handlers = {
  identifier: read,
  generic_name: read,
  member_access_expression: read,
  conditional_access_expression: read,
  binary_expression: binary,
  prefix_unary_expression: unary,
  postfix_unary_expression: unary,
  assignment_expression: assignment,
  collection_expression: collection,
  element_binding_expression: collection,
  parenthesized_expression: transparent,
  checked_expression: transparent,
  ref_expression: transparent,
  arrow_expression_clause: transparent,
  type_argument_list: (walker, node) => void node.children.map((one) => typeIn(walker, one)),
  element_access_expression(walker, node): Term {
    const receiver = receiverOf(walker, node);
    const subscript = node.get('subscript');
    walker.visit(subscript);
    return subscript?.children[0]?.ofType('range_expression') ? receiver : entryOf(receiver);
  },
  await_expression: (walker, node) => ({
    op: 'unwrap',
    of: walker.visit(node.children[0]),
    name: '__result__',
  }),
  cast_expression(walker, node): Term {
    const type = typeIn(walker, node.get('type'));
    walker.visit(node.get('value'), type);
    return type;
  },
  as_expression(walker, node): Term {
    walker.visit(node.get('left'));
    return typeIn(walker, node.get('right'));
  },
  conditional_expression(walker, node, expected): Term {
    walker.visit(node.get('condition'));
    const branches = [node.get('consequence'), node.get('alternative')];
    return either(branches.map((one) => walker.visit(one, expected)));
  },
  tuple_expression: (walker, node) => ({ op: 'tuple', terms: walker.visitAll(node.children) }),
  array_creation_expression(walker, node): Term {
    const type = typeIn(walker, node.get('type'));
    walker.visit(node.ofType('initializer_expression'), type);
    return type;
  },
  implicit_array_creation_expression: (walker, node) =>
    walker.builtin('Array', walker.visitAll(node.children[0]?.children).slice(0, 1)),
  typeof_expression(walker, node): Term {
    typeIn(walker, node.get('type'));
    return walker.builtin('Type');
  },
  default_expression: (walker, node) => typeIn(walker, node.get('type')),
  throw_expression(walker, node): Term {
    walker.visitAll(node.children);
    return NOTHING;
  },
  null_literal: () => NOTHING,
  boolean_literal: literal('Boolean'),
  character_literal: literal('Char'),
  string_literal: withNamedUses(literal('String'), IN_CSHARP),
  verbatim_string_literal: literal('String'),
  raw_string_literal: literal('String'),
  interpolated_string_expression: literal('String'),
  integer_literal: number,
  real_literal: number,
};
