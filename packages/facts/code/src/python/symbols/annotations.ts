// An annotation, as the term for a value of its type. The forms of `typing` are known by their names.
import {
  either,
  instance,
  NOTHING,
  UNKNOWN,
  type Term,
  type Use,
} from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';
import { access } from './expressions';

/** An annotation's parts, whether the grammar or a string gave them. */
interface Form {
  readonly name: string;
  readonly items: readonly Form[];
  /** Gives the term for its name, as a reference. */
  refer(use: Use): Term;
}

const CONTAINERS: Readonly<Record<string, string | undefined>> = {
  List: 'list',
  Sequence: 'list',
  MutableSequence: 'list',
  Deque: 'list',
  deque: 'list',
  Set: 'set',
  FrozenSet: 'set',
  frozenset: 'set',
  AbstractSet: 'set',
  MutableSet: 'set',
  Dict: 'dict',
  Mapping: 'dict',
  MutableMapping: 'dict',
  DefaultDict: 'dict',
  defaultdict: 'dict',
  OrderedDict: 'dict',
  Iterable: '_Iterator',
  Iterator: '_Iterator',
  Collection: '_Iterator',
  Generator: '_Iterator',
  AsyncIterable: '_Iterator',
  AsyncIterator: '_Iterator',
  AsyncGenerator: '_Iterator',
  ContextManager: '_Context',
  AsyncContextManager: '_Context',
  AbstractContextManager: '_Context',
  AbstractAsyncContextManager: '_Context',
};
const WRAPPERS = new Set([
  'Optional',
  'Final',
  'ClassVar',
  'Annotated',
  'Required',
  'NotRequired',
  'Awaitable',
  'InitVar',
]);
const VAGUE = new Set(['Any', 'object', 'Literal', 'TypeAlias', 'TypeGuard', 'TypeIs', '']);

function grouped(name: string, items: readonly Form[]): Form {
  return { name, items, refer: () => UNKNOWN };
}

/** A type in quotes, such as `"Optional[Client]"`. */
function formOfString(walker: Walker, { text, start }: SyntaxNode): Form {
  const tokens = [...text.matchAll(/[\p{L}\p{N}_.]+|[[\],|]/gu)].reverse();
  const takes = (mark: string): boolean =>
    tokens.at(-1)?.[0] === mark && tokens.pop() !== undefined;
  function list(): Form[] {
    const items = [union()];
    while (takes(',')) items.push(union());
    takes(']');
    return items;
  }
  function single(): Form {
    if (takes('[')) return grouped('[', list());
    const { 0: path = '', index = 0 } = /[\],|]/.test(tokens.at(-1)?.[0] ?? ']')
      ? {}
      : (tokens.pop() ?? {});
    const [first = '', ...rest] = path.split('.');
    const refer = (use: Use): Term =>
      rest.reduce<Term>(
        (of, name) => walker.member(of, name, start + index, use),
        walker.name(first, start + index, use),
      );
    return {
      name: path === '...' ? path : (rest.at(-1) ?? first),
      items: takes('[') ? list() : [],
      refer,
    };
  }
  function union(): Form {
    const items = [single()];
    while (takes('|')) items.push(single());
    return grouped('Union', items);
  }
  const form = union();
  return form.items.length === 1 ? (form.items[0] ?? form) : form;
}

function formOf(walker: Walker, node: SyntaxNode | undefined): Form {
  const all = (nodes: readonly SyntaxNode[] = []): Form[] =>
    nodes.map((one) => formOf(walker, one));
  const [first, ...rest] = node?.children ?? [];
  switch (node?.type) {
    case 'type':
    case 'parenthesized_expression':
      return formOf(walker, first);
    case 'none':
    case 'ellipsis':
      return grouped(node.text, []);
    case 'binary_operator':
    case 'union_type':
      return grouped('Union', all(node.children));
    case 'list':
      return grouped('[', all(node.children));
    case 'string':
      return formOfString(walker, node);
    case 'subscript':
    case 'generic_type': {
      const form = formOf(walker, first);
      const given = node.ofType('type_parameter')?.children ?? rest;
      // What follows the type in `Annotated` is code, as all in `Literal` is.
      const types = given.slice(
        0,
        form.name === 'Literal' ? 0 : form.name === 'Annotated' ? 1 : undefined,
      );
      walker.visitAll(given.slice(types.length));
      return { ...form, items: all(types) };
    }
    case 'member_type':
      return {
        name: rest[0]?.text ?? '',
        items: [],
        refer: (use) =>
          walker.member(formOf(walker, first).refer('type'), rest[0]?.text ?? '', node.start, use),
      };
    case 'identifier':
    case 'attribute':
      return {
        name: (node.get('attribute') ?? node).text,
        items: [],
        refer: (use) => access(walker, node, use),
      };
    default:
      walker.visit(node);
      return grouped('', []);
  }
}

function unwrapped(form: Form): Form {
  return form.name === 'Union' && form.items.length === 1 ? (form.items[0] ?? form) : form;
}

function callable(walker: Walker, { items: [taken, given] }: Form): Term {
  const declaration = walker.declare('function', '', { at: 0, start: 0, end: 0 });
  const parameters = taken && unwrapped(taken).name === '[' ? unwrapped(taken).items : [];
  declaration.parameters = parameters.map((one) => ({
    name: '',
    type: termOf(walker, one),
    arity: 'required',
  }));
  declaration.type = given && termOf(walker, given);
  return { op: 'declared', declaration };
}

function termOf(walker: Walker, form: Form, use: Use = 'type'): Term {
  const { name } = form;
  const own = walker.peek(name);
  const isOwn = typeof own === 'object' && own.kind === 'class';
  if (name === 'Callable' && !isOwn) return callable(walker, form);
  const items = form.items.map((one) => termOf(walker, one));
  const [first = UNKNOWN] = items;
  if (isOwn) return instance(form.refer(use), items);
  if (name === 'None' || name === 'NoReturn') return NOTHING;
  if (name === 'Union') return either(items);
  if (name === 'Self') return walker.self;
  if (name === 'Coroutine') return items[2] ?? UNKNOWN;
  if (WRAPPERS.has(name)) return first;
  if (VAGUE.has(name) || name === '...' || name === '[') return UNKNOWN;
  if (name === 'type' || name === 'Type') return { op: 'class', of: first };
  if (name === 'tuple' || name === 'Tuple') {
    const isFixed = items.length > 0 && unwrapped(form.items.at(-1) ?? form).name !== '...';
    return isFixed ? { op: 'tuple', terms: items } : walker.builtin('list', [first]);
  }
  const container = Object.hasOwn(CONTAINERS, name) ? CONTAINERS[name] : undefined;
  const named = instance(form.refer(use), items);
  // A repository can have a `Sequence` of its own.
  return container === undefined
    ? named
    : { op: 'first', terms: [named, walker.builtin(container, items)] };
}

export function annotation(walker: Walker, node: SyntaxNode | undefined, use: Use = 'type'): Term {
  return termOf(walker, formOf(walker, node), use);
}

/** Whether an assignment of this makes a type alias. */
export function isTypeForm(node: SyntaxNode): boolean {
  if (node.type === 'binary_operator')
    return (
      node.ownText.includes('|') &&
      node.children.every(
        (one) =>
          isTypeForm(one) ||
          /^(?:[\w.]*\.)?(?:[A-Z]\w*[a-z]\w*|str|int|bytes|float|bool)$/.test(one.text),
      )
    );
  const name = node.type === 'subscript' ? (node.get('value')?.text.replace(/.*\./, '') ?? '') : '';
  return (
    WRAPPERS.has(name) ||
    Object.hasOwn(CONTAINERS, name) ||
    /^(?:Union|Callable|[Tt]uple|list|dict|set|[Tt]ype)$/.test(name)
  );
}
