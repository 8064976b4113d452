import { addArgument, callOf, either, NOTHING, SPREAD, UNKNOWN } from '@codegenie/symbols/building';
import type { Call, Term, Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { literal, operandsOf, transparent } from '../../syntax/walker';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { readEmplacement, readReturnedList } from './constructions';
import { textOf } from './context';
import { isPointer } from './declarators';
import { readLambda } from './functions';
import { readOffsetMacro } from './offsets';
import { isNamedType, lastNameOf, nameIn, templateArguments, typeIn } from './types';

const NAME = /^(?:identifier|qualified_identifier|template_function)$/;
const CAST = /^(?:static|dynamic|const|reinterpret)_cast$/;
const MAKER = /^make_(unique|shared)$/;

/** A plain pointer is already taken for what it points to. */
function through(of: Term, name: '__pointee__' | '__entry__'): Term {
  return of.op === 'unknown' || of.op === 'self' ? of : { op: 'unwrap', of, name };
}

function access(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node && NAME.test(node.type)) return nameIn(walker, node, use);
  const field = node?.type === 'field_expression' ? node.get('field') : undefined;
  if (!node || !field) return walker.visit(node);
  const object = walker.visit(node.get('argument'));
  if (field.type === 'qualified_identifier') return nameIn(walker, field, use);
  return nameIn(
    walker,
    field,
    use,
    node.ownText.includes('->') ? through(object, '__pointee__') : object,
  );
}

function withArguments(walker: Walker, call: Call, list: SyntaxNode | undefined): Call {
  for (const argument of list?.children ?? [])
    addArgument(
      call,
      walker.visit(argument),
      /^(?:parameter_pack_expansion|ERROR)$/.test(argument.type) ? SPREAD : '',
    );
  return call;
}

const call: Handler = (walker, node) => {
  const callee = node.get('function');
  if (!callee) return void walker.visitAll(node.children);
  const name = NAME.test(callee.type) ? lastNameOf(callee).text : '';
  const given = templateArguments(walker, callee.get('field') ?? callee);
  const [type = UNKNOWN] = given;
  const made = callOf(access(walker, callee, CAST.test(name) ? 'none' : 'call'));
  made.typeArguments.push(...given);
  readEmplacement(walker, callee);
  if (readOffsetMacro(walker, name, node.get('arguments'))) {
    addArgument(made, UNKNOWN, SPREAD);
    return UNKNOWN;
  }
  const { arguments: values, labels } = withArguments(walker, made, node.get('arguments'));
  if (CAST.test(name)) return type;
  if (callee.text === 'std::move') return values[0];
  const [, pointer] = MAKER.exec(name) ?? [];
  if (pointer === undefined) return made;
  if (type.op === 'instance' && 'use' in type.of) {
    type.of.use = 'construct';
    const construction = callOf(type.of, 'new');
    values.forEach((value, at) => addArgument(construction, value, labels[at]));
  }
  return walker.builtin(`${pointer}_ptr`, [type]);
};

const construction: Handler = (walker, node) => {
  const type = node.get('type');
  const list = node.get('arguments') ?? node.get('value');
  walker.visit(node.get('placement'));
  walker.visit(node.get('declarator'));
  if (!type || !isNamedType(type) || list?.ofType('initializer_pair')) {
    const value = typeIn(walker, node);
    walker.visit(list, value);
    return value;
  }
  const made = callOf(nameIn(walker, type, 'construct'), 'new');
  made.typeArguments.push(...templateArguments(walker, type));
  return withArguments(walker, made, list);
};

const read: Handler = (walker, node) => {
  templateArguments(walker, node);
  return access(walker, node, 'read');
};

export const EXPRESSIONS: Handlers = {
  identifier: read,
  qualified_identifier: read,
  template_function: read,
  field_expression: (walker, node) =>
    node.get('field') ? access(walker, node, 'read') : void walker.visitAll(node.children),
  call_expression: call,
  new_expression: construction,
  compound_literal_expression: construction,
  lambda_expression: readLambda,
  parenthesized_expression: transparent,
  comma_expression: transparent,
  this: (walker) => walker.self,
  assignment_expression(walker, node): Term {
    const target = access(walker, node.get('left'), 'write');
    walker.visit(node.get('right'), target);
    return target;
  },
  update_expression: (walker, node) => access(walker, node.children[0], 'write'),
  pointer_expression(walker, node): Term {
    const value = walker.visit(node.children[0]);
    return node.source[node.start] === '*' ? through(value, '__pointee__') : value;
  },
  subscript_expression(walker, { children }): Term {
    const [value = UNKNOWN] = walker.visitAll(children);
    return isPointer(walker, children[0]) ? value : through(value, '__entry__');
  },
  cast_expression: (walker, node) => walker.visitAll(node.children)[0],
  conditional_expression: (walker, node) => either(walker.visitAll(node.children).slice(1)),
  binary_expression: (walker, node) => void walker.visitAll(operandsOf(node)),
  initializer_list: (walker, node, expected) => void walker.visitAll(node.children, expected),
  initializer_pair(walker, node, expected = UNKNOWN): undefined {
    let target = expected;
    for (const designator of node.all('designator')) {
      const name = designator.type === 'field_designator' ? designator.children[0] : undefined;
      if (name) target = walker.member(target, textOf(walker, name), name.start, 'write');
      else walker.visit(designator);
    }
    walker.visit(node.get('value'), target);
  },
  return_statement(walker, node): undefined {
    readReturnedList(walker, node.children[0]);
    walker.function.returned.push(walker.visit(node.children[0]));
  },
  null: () => NOTHING,
  true: literal('bool'),
  false: literal('bool'),
  char_literal: literal('char'),
  string_literal: literal('char*'),
  concatenated_string: literal('char*'),
  number_literal: (walker, { text }) =>
    /^-?\d+$/.test(text)
      ? walker.builtin('int')
      : /^-?\d*\.\d*$/.test(text)
        ? walker.builtin('double')
        : undefined,
};
