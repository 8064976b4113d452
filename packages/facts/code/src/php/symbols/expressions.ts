import { addArgument, callOf, either, entryOf, Flag, instance } from '@codegenie/symbols/building';
import {
  Doubt,
  NOTHING,
  SPREAD,
  UNKNOWN,
  type Call,
  type Term,
  type Use,
} from '@codegenie/symbols/building';
import { addNamedUses, IN_PHP } from '../../syntax/named-in-strings';
import type { SyntaxNode } from '../../syntax/node';
import { ignore, operandsOf, placeOf, transparent } from '../../syntax/walker';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { readClass } from './declarations';
import { readLaravelCall } from './laravel-calls';
import { className, isName, named } from './names';
import { narrow } from './narrowing';

/** Given `Foo::class`, a container's function of such a name gives a `Foo`. */
const CONTAINER = /^(?:app|resolve|make|makeWith|get|createMock|createStub)$/;

/** What stands before `::`, or after `new` or `instanceof`. */
function classIn(walker: Walker, node: SyntaxNode | undefined, use: Use = 'type'): Term {
  return node && isName(node) ? className(walker, node.text, node.start, use) : walker.visit(node);
}

export function member(walker: Walker, node: SyntaxNode, use: Use): Term {
  const object = node.get('object');
  const name = node.get('name') ?? node.children[1];
  const of = object ? walker.visit(object) : classIn(walker, node.children[0]);
  const isStatic =
    node.type === 'scoped_property_access_expression' && name?.type === 'variable_name';
  if (name?.type === 'name' || isStatic)
    return walker.member(of, name.text.replace('$', ''), name.start, use);
  walker.visit(name);
  return UNKNOWN;
}

function withArguments(walker: Walker, call: Call, list: SyntaxNode | undefined): Call {
  for (const argument of list?.children ?? []) {
    const value = argument.children.at(-1);
    const label = value?.type === 'variadic_unpacking' ? SPREAD : argument.get('name')?.text;
    // A promoted property has its parameter's name.
    if (call.op === 'new' && label !== undefined && label !== SPREAD)
      walker.suggested(call, label, argument.start, 'write', Doubt.slight);
    addArgument(call, walker.visit(value), label);
  }
  return call;
}

function called(walker: Walker, callee: Term, node: SyntaxNode): Term {
  const list = node.get('arguments');
  const call = withArguments(walker, callOf(callee), list);
  readLaravelCall(walker, call, node);
  const [first = UNKNOWN] = call.arguments;
  const isLookUp =
    'name' in callee && CONTAINER.test(callee.name) && list?.children[0]?.text.endsWith('::class');
  return isLookUp ? { op: 'first', terms: [instance(first), call] } : call;
}

const functionCall: Handler = (walker, node) => {
  const name = node.get('function');
  const [, constant] =
    name?.text === 'define'
      ? (/^\(\s*['"](\w+)['"]/.exec(node.get('arguments')?.text ?? '') ?? [])
      : [];
  if (constant !== undefined) {
    const place = { ...placeOf(node, name), signature: `const ${constant}` };
    walker.declareIn(walker.file, 'constant', constant, place, Flag.shared | Flag.exported);
  }
  const callee =
    name && isName(name)
      ? named(walker, 'function', name.text, name.start, 'call')
      : walker.visit(name);
  return called(walker, callee, node);
};

const methodCall: Handler = (walker, node) => called(walker, member(walker, node, 'call'), node);

const creation: Handler = (walker, node) => {
  const [type] = node.children;
  if (type?.type === 'anonymous_class') {
    walker.visit(type.ofType('arguments'));
    const declaration = walker.declare('class', '', placeOf(type, undefined));
    readClass(walker, declaration, type);
    walker.member(instance({ op: 'declared', declaration }), '__construct', type.start, 'call');
    return instance({ op: 'declared', declaration });
  }
  const made = classIn(walker, type, 'construct');
  const call = withArguments(walker, callOf(made, 'new'), node.ofType('arguments'));
  // `new static` and `new $class` do not name the class, but they do call its constructor.
  if (!('use' in made && made.use === 'construct'))
    walker.member(instance(made), '__construct', node.start, 'call');
  return type?.text === 'static' ? walker.self : call;
};

/** `[Foo::class, 'run']` and `[$this, 'run']` are callables. */
const array: Handler = (walker, node) => {
  const [receiver = UNKNOWN] = node.children.map(({ children }) =>
    walker.visitAll(children).at(-1),
  );
  const [first, second] = node.children.length === 2 ? node.children : [];
  const name =
    second && second.end - second.start < 100
      ? /^['"]([a-z_]\w*)['"]$/i.exec(second.text)?.[1]
      : undefined;
  if (first && second && name && /^(?:\$\w+(?:->\w+)*|[\w\\]+::class|__CLASS__)$/.test(first.text))
    walker.member(
      first.text.endsWith('::class') ? receiver : either([receiver, UNKNOWN]),
      name,
      second.start,
      'call',
    );
  return walker.builtin('_array', [UNKNOWN]);
};

/** Each operand of `&&` is read where those before it hold, and each of `||` where they do not. */
function readLogical(walker: Walker, node: SyntaxNode, operator: string): void {
  const operands: SyntaxNode[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.ownText.trim() === operator; left = left.children[0])
    operands.push(...left.children.slice(1));
  walker.branch(() => {
    for (const one of [left, ...operands.reverse()]) {
      walker.visit(one);
      narrow(walker, one, operator === '&&');
    }
  });
}

const binary: Handler = (walker, node) => {
  const operator = node.ownText.trim();
  if ((operator === '&&' || operator === '||') && node.text.includes('instanceof')) {
    readLogical(walker, node, operator);
    return NOTHING;
  }
  const operands = operandsOf(node);
  const isClass = ({ source, start }: SyntaxNode): boolean =>
    /instanceof\s+$/.test(source.slice(Math.max(0, start - 30), start));
  const terms = operands.map((one) => (isClass(one) ? classIn(walker, one) : walker.visit(one)));
  return node.ownText.includes('??') ? either(terms) : NOTHING;
};

const read: Handler = (walker, node) => member(walker, node, 'read');

export const EXPRESSIONS: Handlers = {
  variable_name(walker, { text, start }): Term {
    if (text === '$this') return walker.self;
    return walker.peek(text) === 'local' ? walker.name(text, start, 'none') : UNKNOWN;
  },
  function_call_expression: functionCall,
  member_call_expression: methodCall,
  nullsafe_member_call_expression: methodCall,
  scoped_call_expression: methodCall,
  member_access_expression: read,
  nullsafe_member_access_expression: read,
  scoped_property_access_expression: read,
  class_constant_access_expression: (walker, node) =>
    node.children[1]?.text === 'class' ? classIn(walker, node.children[0]) : read(walker, node),
  object_creation_expression: creation,
  array_creation_expression: array,
  binary_expression: binary,
  subscript_expression: (walker, node) => entryOf(walker.visitAll(node.children)[0] ?? UNKNOWN),
  parenthesized_expression: transparent,
  clone_expression: transparent,
  argument: (walker, node) => walker.visit(node.children.at(-1)),
  match_expression: transparent,
  match_block: (walker, node) => either(walker.visitAll(node.children)),
  match_conditional_expression: transparent,
  match_default_expression: transparent,
  throw_expression(walker, node): Term {
    walker.visitAll(node.children);
    return NOTHING;
  },
  null: () => NOTHING,
  boolean: () => NOTHING,
  string(walker, node): undefined {
    addNamedUses(walker, node, IN_PHP);
    // Laravel's `'Controller@method'`.
    const [, path, name] = /^'([\w\\]{0,200}[A-Z]\w{0,100})(?:@|::)(\w+)'$/.exec(node.text) ?? [];
    if (path === undefined || name === undefined) return;
    walker.loose(path.slice(path.lastIndexOf('\\') + 1), node.start, 'type');
    walker.member(UNKNOWN, name, node.start, 'call');
  },
  encapsed_string(walker, node): undefined {
    addNamedUses(walker, node, IN_PHP);
    walker.visitAll(node.children);
  },
  declare_directive: ignore,
};
