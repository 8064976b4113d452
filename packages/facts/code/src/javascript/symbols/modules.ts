// Imports and exports, of ECMAScript and of CommonJS. The export `=` is the module as one value.
import { Flag, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { access } from './expressions';
import { bodyOf, kindFor, readValue } from './variables';
import { bare, nameOf, type Handlers, type NodeOf, type Walker } from './walker';

export function exportAlias(
  walker: Walker,
  name: string,
  source: Term,
  node: Node,
  flags = 0,
): void {
  walker.isModule = true;
  walker.declareIn(
    walker.file,
    'export',
    name,
    walker.placeOf(node, null),
    Flag.shared | flags,
  ).type = source;
  if (source.op === 'name') walker.exportedNames.push(source.name);
}

function importAlias(walker: Walker, name: Node, source: Term, flags = 0): void {
  walker.isModule = true;
  walker.declare('import', nameOf(name) ?? '', walker.placeOf(name, name), flags).type = source;
}

/** Exports a value that may have no name of its own. */
export function exportValue(walker: Walker, name: string, at: Node, node: Node, whole: Node): Term {
  const value = bare(node);
  if (
    value.type === 'Identifier' ||
    (value.type === 'MemberExpression' && !value.computed) ||
    requiredBy(walker, value)
  ) {
    const source = requiredBy(walker, value, true) ?? access(walker, node, 'import');
    exportAlias(walker, name, source, whole);
    return source;
  }
  const own = 'id' in value && name === '=' ? nameOf(value.id) : undefined;
  const shown = own ?? (name === '=' ? 'default' : name);
  const place = walker.placeOf(whole, at, bodyOf(value));
  const declaration = walker.declareIn(
    walker.file,
    kindFor(value, 'variable'),
    shown,
    place,
    Flag.hidden | Flag.exported,
  );
  const source: Term = { op: 'declared', declaration };
  exportAlias(walker, name, source, whole);
  walker.block(() => {
    if (own !== undefined) walker.declare('import', own, place).type = source;
    readValue(
      walker,
      declaration,
      node,
      undefined,
      name === '=' ? { op: 'self', declaration } : ownModule(walker),
    );
  });
  return source;
}

export function ownModule(walker: Walker): Term {
  return { op: 'declared', declaration: walker.file };
}

export function isWholeExport(node: Node): boolean {
  if (node.type === 'Identifier') return node.name === 'exports';
  return (
    node.type === 'MemberExpression' &&
    nameOf(node.object) === 'module' &&
    nameOf(node.property, node.computed) === 'exports'
  );
}

/** A spread replaces the keys before it, but `...(isOn && extras)` may be empty. */
export function flagsOfSpread({ argument }: NodeOf<'SpreadElement'>): number {
  const isChosen =
    argument.type === 'LogicalExpression' || argument.type === 'ConditionalExpression';
  return Flag.rebinds | (isChosen ? Flag.uncertain : 0);
}

/** `module.exports = { a, b: c }` exports each by its name. */
export function exportWhole(walker: Walker, node: NodeOf<'AssignmentExpression'>): Term {
  const value = node.right;
  if (value.type === 'AssignmentExpression' && isWholeExport(value.left))
    return exportWhole(walker, value);
  if (value.type !== 'ObjectExpression') return exportValue(walker, '=', node.left, value, node);
  for (const one of value.properties) {
    const name = one.type === 'Property' ? nameOf(one.key, one.computed) : undefined;
    if (one.type !== 'Property')
      exportAlias(walker, '*', walker.visit(one.argument), one, flagsOfSpread(one));
    else if (name === undefined) walker.visitAll([one.key, one.value]);
    else exportValue(walker, name, one.key, one.value, one);
  }
  return ownModule(walker);
}

/** After `module.exports = Cart`, all that is put on `module.exports` is a member of `Cart`. */
export function addExportsToWhole(walker: Walker): void {
  const exports = walker.membersOfFile().filter(({ kind }) => kind === 'export');
  const source = exports.findLast(({ name }) => name === '=')?.type;
  const named = source?.op === 'name' ? walker.peek(source.name) : undefined;
  const whole = source?.op === 'declared' ? source.declaration : named;
  if (typeof whole !== 'object' || whole.kind === 'import') return;
  const place = { at: 0, start: 0, end: 0 };
  const flags = whole.kind === 'class' || whole.kind === 'function' ? Flag.static : 0;
  for (const { name, type, flags: own } of exports)
    if (name !== '=' && name !== '*')
      walker.declareIn(whole, 'export', name, place, flags | (own & Flag.uncertain)).type = type;
}

/** The term for `require('a')`, `require('a').b` or `await import('a')`. Only with `isRead` is one made. */
export function requiredBy(walker: Walker, node: Node, isRead = false): Term | undefined {
  if (node.type === 'MemberExpression') {
    const name = nameOf(node.property, node.computed);
    const module = name === undefined ? undefined : requiredBy(walker, node.object, isRead);
    return module && isRead
      ? walker.member(module, name ?? '', node.property.start, 'import')
      : module;
  }
  const imported =
    node.type === 'AwaitExpression' && node.argument.type === 'ImportExpression'
      ? node.argument.source
      : undefined;
  const source =
    node.type === 'CallExpression' && nameOf(node.callee) === 'require'
      ? node.arguments[0]
      : imported;
  if (source?.type !== 'Literal' || typeof source.value !== 'string') return undefined;
  if (!isRead) return UNKNOWN;
  const module = walker.module(source.value);
  return imported ? module : walker.member(module, '=', source.start, 'import');
}

/** As in `const { b } = a`, where `a` is imported. What is exported so is a constant of its own. */
function isTakenFromImport(walker: Walker, id: Node, value: Node, flags: number): boolean {
  const bound = value.type === 'Identifier' ? walker.peek(value.name) : undefined;
  return (
    id.type === 'ObjectPattern' &&
    flags === 0 &&
    typeof bound === 'object' &&
    bound.kind === 'import'
  );
}

/** Takes `const a = require('a')` and `const { b } = require('a')` as the imports that they are. */
export function declareRequired(walker: Walker, id: Node, value: Node, flags: number): boolean {
  const names = id.type === 'ObjectPattern' ? id.properties : [];
  const isPlain = (one: (typeof names)[number]): boolean =>
    one.type === 'RestElement' || (!one.computed && one.value.type === 'Identifier');
  const isImport = requiredBy(walker, value) ?? isTakenFromImport(walker, id, value, flags);
  if (id.type === 'ArrayPattern' || !isImport || !names.every(isPlain)) return false;
  const module = requiredBy(walker, value, true) ?? walker.visit(value);
  if (id.type === 'Identifier') importAlias(walker, id, module, flags);
  for (const one of names) {
    if (one.type === 'RestElement') importAlias(walker, one.argument, module, flags);
    else {
      const member = walker.member(module, nameOf(one.key) ?? '', one.key.start, 'import');
      importAlias(walker, one.value, member, flags);
    }
  }
  return true;
}

function readExported(walker: Walker, exporter: Node, declaration: Node): Term {
  const outer = walker.exporter;
  walker.exporter = exporter;
  walker.isModule ||= walker.owner === walker.file;
  const value = walker.visit(declaration);
  walker.exporter = outer;
  return value;
}

export const MODULES: Handlers = {
  ImportDeclaration(walker, { source, specifiers }): undefined {
    const module = walker.module(source.value);
    walker.isModule = true;
    for (const one of specifiers) {
      const name = one.type === 'ImportSpecifier' ? nameOf(one.imported) : 'default';
      const isWhole = one.type === 'ImportNamespaceSpecifier';
      importAlias(
        walker,
        one.local,
        isWhole ? module : walker.member(module, name ?? '', one.start, 'import'),
      );
    }
  },
  ExportNamedDeclaration(walker, node): undefined {
    if (node.declaration) readExported(walker, node, node.declaration);
    const module = node.source && walker.module(node.source.value);
    for (const { local, exported } of node.specifiers) {
      const name = nameOf(local) ?? 'default';
      const at = (local as Node | undefined)?.start ?? exported.start;
      const source = module
        ? walker.member(module, name, at, 'import')
        : walker.name(name, at, 'import');
      exportAlias(walker, nameOf(exported) ?? '', source, exported);
    }
  },
  ExportAllDeclaration(walker, node): undefined {
    exportAlias(walker, nameOf(node.exported) ?? '*', walker.module(node.source.value), node);
  },
  ExportDefaultDeclaration(walker, node): undefined {
    const { declaration } = node;
    walker.hasDefault = true;
    if (!/Declaration$|^TSDeclare/.test(declaration.type))
      return void exportValue(walker, 'default', node, declaration, node);
    const value = readExported(walker, node, declaration);
    if ('id' in declaration && declaration.id) exportAlias(walker, 'default', value, node);
  },
  TSExportAssignment: (walker, node) => exportValue(walker, '=', node, node.expression, node),
  TSImportEqualsDeclaration(walker, node): undefined {
    const from = node.moduleReference;
    const source =
      from.type === 'TSExternalModuleReference'
        ? walker.member(walker.module(from.expression.value), '=', from.start, 'import')
        : access(walker, from, 'import');
    importAlias(walker, node.id, source, walker.isExported(node) ? Flag.shared : 0);
  },
  ImportExpression(walker, { source }): Term {
    const isConstant = source.type === 'Literal' && typeof source.value === 'string';
    return isConstant
      ? walker.builtin('Promise', [walker.module(source.value)])
      : (walker.visit(source), UNKNOWN);
  },
  MetaProperty: () => undefined,
};
