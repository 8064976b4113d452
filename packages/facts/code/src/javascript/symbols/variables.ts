// Variables. One that is given a function, a class or an import is declared as that.
import { Flag, itemOf, NOTHING, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Kind, Place, Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { readClass } from './classes';
import { documentedOr } from './doc-types';
import { declareRequired, exportAlias, isWholeExport } from './modules';
import {
  annotationOf,
  awaited,
  bindPattern,
  exportFlags,
  isFunction,
  readFunction,
} from './functions';
import { readIf, readStatements } from './narrowing';
import { objectNamed, readObject } from './objects';
import { bare, nameOf, type Handlers, type NodeOf, type Walker } from './walker';

type Statement = NodeOf<'VariableDeclaration'>;

export function kindFor(value: Node | null | undefined, otherwise: Kind): Kind {
  if (isFunction(value)) return 'function';
  return value?.type === 'ClassExpression' ? 'class' : otherwise;
}

/** Where the signature of what is given this value ends. */
export function bodyOf(value: Node | null | undefined): Node | null | undefined {
  return isFunction(value) || value?.type === 'ClassExpression' ? value.body : value;
}

/** Reads the value of a declaration whose kind `kindFor` gave. */
export function readValue(
  walker: Walker,
  declaration: Declaration,
  node: Node | null,
  stated?: Term,
  receiver?: Term,
): void {
  const value = node && bare(node);
  const satisfied = node ? walker.satisfiedBy(node) : undefined;
  const expected = stated ?? satisfied;
  if (isFunction(value)) readFunction(walker, declaration, value, { expected, receiver });
  else if (value?.type === 'ClassExpression') readClass(walker, declaration, value);
  else if (value?.type === 'ObjectExpression') {
    readObject(walker, declaration, value, expected);
    declaration.type = stated ?? NOTHING;
  } else {
    const given = value ? walker.body(declaration, () => walker.visit(value, expected)) : NOTHING;
    if (stated) declaration.type = stated;
    else walker.infer(declaration, given);
  }
}

/** In `var app = module.exports = {}`, the variable is the module. */
function withoutExporting(node: Node | null): { value: Node | null; isModule: boolean } {
  if (node?.type !== 'AssignmentExpression' || !isWholeExport(node.left))
    return { value: node, isModule: false };
  return { value: withoutExporting(node.right).value, isModule: true };
}

/** React's `useCallback(() => …, [])` gives the function itself. Reads the rest of such a call. */
function withoutHook(walker: Walker, id: Node, node: Node | null): Node | null {
  if (id.type !== 'Identifier' || node?.type !== 'CallExpression') return node;
  const {
    callee,
    arguments: [given, ...others],
  } = node;
  const name = nameOf(callee.type === 'MemberExpression' ? callee.property : callee);
  if (!isFunction(given) || (name !== 'useCallback' && name !== 'useEffectEvent')) return node;
  walker.visit({ ...node, arguments: others });
  return given;
}

function declareVariable(
  walker: Walker,
  statement: Statement,
  node: NodeOf<'VariableDeclarator'>,
  given?: Term,
): void {
  const { id } = node;
  const { value: written, isModule } = withoutExporting(node.init);
  const init = withoutHook(walker, id, written);
  const value = init && bare(init);
  const flags = exportFlags(walker, statement);
  const plain = statement.kind === 'const' ? 'constant' : 'variable';
  const placeFor = (name: Node, end: Node | null | undefined): Place => {
    const whole = walker.placeOf(statement, name);
    const head = walker.text.slice(name.start, Math.min(end?.start ?? name.end, name.start + 2000));
    const isOnly = statement.declarations.length === 1;
    return {
      ...whole,
      ...(!isOnly && { start: node.start, end: node.end }),
      signature: `${statement.kind} ${head}`,
    };
  };
  if (value && declareRequired(walker, id, value, flags)) return;
  const kind = kindFor(value, plain);
  if (id.type === 'Identifier' && (walker.isAmongMembers || kind !== plain || isModule)) {
    const declaration = walker.declare(
      kind,
      id.name,
      placeFor(id, bodyOf(value)),
      flags | (isModule ? Flag.exported : 0),
    );
    // A block does not confine a `var`.
    if (statement.kind === 'var' && !walker.isAmongMembers)
      walker.local(id.name, { op: 'declared', declaration }, { isFunctionWide: true });
    if (isModule) exportAlias(walker, '=', { op: 'declared', declaration }, node);
    return readValue(
      walker,
      declaration,
      init,
      walker.body(declaration, () => annotationOf(walker, id)),
    );
  }
  const stated = annotationOf(walker, id);
  const documented = walker.docs.typeAt(walker.placeOf(statement, id).start);
  const taken = stated ?? documented;
  const isNamedObject = id.type === 'Identifier' && init?.type === 'ObjectExpression';
  const initial = isNamedObject
    ? objectNamed(walker, id.name, init, taken)
    : init && walker.visit(init, taken);
  const shown = given ?? initial ?? (documented ? UNKNOWN : NOTHING);
  const options = { isTyped: taken !== undefined, isFunctionWide: statement.kind === 'var' };
  bindPattern(walker, id, stated ?? documentedOr(documented, shown), (name, bound) => {
    if (walker.isAmongMembers)
      walker.declare(plain, name.name, placeFor(name, null), flags).type = bound;
    else walker.local(name.name, bound, options);
  });
}

function loop(walker: Walker, node: NodeOf<'ForOfStatement' | 'ForInStatement'>): undefined {
  const items = walker.visit(node.right);
  const item = node.type === 'ForOfStatement' ? awaited(itemOf(items)) : walker.builtin('String');
  const { left } = node;
  walker.block(() => {
    if (left.type === 'VariableDeclaration')
      for (const one of left.declarations) declareVariable(walker, left, one, item);
    else bindPattern(walker, left, item, ({ name }, value) => walker.assign(name, value));
    walker.visit(node.body);
  });
}

export const VARIABLES: Handlers = {
  VariableDeclaration(walker, node): undefined {
    for (const one of node.declarations) declareVariable(walker, node, one);
  },
  BlockStatement(walker, { body }): undefined {
    walker.block(() => readStatements(walker, body));
  },
  StaticBlock: (walker, { body }) => void walker.block(() => walker.visitAll(body)),
  SwitchStatement: (walker, node) =>
    void walker.block(() => walker.visitAll([node.discriminant, ...node.cases])),
  ForStatement: (walker, { init, test, update, body }) =>
    void walker.block(() => walker.visitAll([init, test, update, body])),
  ForOfStatement: loop,
  ForInStatement: loop,
  IfStatement: (walker, node) => void readIf(walker, node),
  CatchClause(walker, { param, body }): undefined {
    walker.block(() => {
      bindPattern(walker, param, UNKNOWN, ({ name }, value) => walker.local(name, value));
      walker.visit(body);
    });
  },
  ExpressionStatement: (walker, { expression }) => void walker.visit(expression),
  LabeledStatement: (walker, { body }) => walker.visit(body),
  BreakStatement: () => undefined,
  ContinueStatement: () => undefined,
};
