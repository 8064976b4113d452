// Namespaces, `use`, and the names of classes. A file alone decides a class's full name, so each use
// is kept under that name, whatever its alias.
import { either, instance, NOTHING, UNKNOWN } from '@codegenie/symbols/building';
import type { Term, Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { perFile } from '../../syntax/per-file';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';

type Imported = 'class' | 'function' | 'const';

/** They have no members, so they add nothing to a union. */
const SCALARS =
  /^(?:null|void|never|bool(?:ean)?|true|false|int(?:eger)?|float|double|string|resource|scalar|numeric|\w+(?:-\w+)*-(?:string|int|key))$/;
const ANYTHING = /^(?:mixed|object|callable|iterable)$/;

const stateOf = perFile(() => ({
  namespace: [] as string[],
  aliases: new Map<string, string[]>(),
}));

function partsOf(name: string): string[] {
  return name.split('\\').map((part) => part.trim());
}

function fromRoot(walker: Walker, parts: readonly string[], at: number, use: Use): Term {
  const path: Term = { op: 'path', name: parts.slice(0, -1).join('.') };
  return walker.member(path, parts.at(-1) ?? '', at, use);
}

export function named(walker: Walker, kind: Imported, name: string, at: number, use: Use): Term {
  const { namespace, aliases } = stateOf(walker);
  const [first = '', ...rest] = partsOf(name);
  if (first === '') return fromRoot(walker, rest, at, use);
  const alias = aliases.get(`${rest.length > 0 ? 'class' : kind} ${first.toLowerCase()}`);
  if (alias) return fromRoot(walker, [...alias, ...rest], at, use);
  // Only a function or a constant falls back on the global namespace.
  if (kind !== 'class' && rest.length === 0) return walker.freeName(first, at, use);
  return fromRoot(
    walker,
    [...namespace, ...(first === 'namespace' ? [] : [first]), ...rest],
    at,
    use,
  );
}

/** Whether a class of this name says where it is from. */
export function isImported(walker: Walker, name: string): boolean {
  return name.includes('\\') || stateOf(walker).aliases.has(`class ${name.toLowerCase()}`);
}

/** The class itself, also for `self`, `static` and `parent`. */
export function className(walker: Walker, name: string, at: number, use: Use): Term {
  const { type: declaration } = walker;
  if (!/^(?:self|static|parent)$/i.test(name)) return named(walker, 'class', name, at, use);
  if (!declaration) return UNKNOWN;
  if (name === 'parent') return declaration.kind === 'trait' ? UNKNOWN : walker.super;
  return { op: 'declared', declaration };
}

export function isName({ type }: SyntaxNode): boolean {
  return type === 'name' || type === 'qualified_name' || type.startsWith('relative_');
}

/** A value of the type of this name. */
export function typeNamed(walker: Walker, name: string, at: number, given: Term[] = []): Term {
  if (SCALARS.test(name)) return NOTHING;
  if (name === 'static' || name === '$this') return walker.self;
  if (/(?:^|-)(?:array|list)$/.test(name) || (name === 'iterable' && given.length > 0))
    return walker.builtin('_array', [given.at(-1) ?? UNKNOWN]);
  if (ANYTHING.test(name) || name.includes('-')) return UNKNOWN;
  const declaration = walker.peek(`<${name}>`);
  if (declaration && declaration !== 'local') return instance({ op: 'declared', declaration });
  return instance(className(walker, name, at, 'type'), given);
}

const useDeclaration: Handler = (walker, node) => {
  const prefix = node.ofType('namespace_name')?.text;
  const kindOf = (one: SyntaxNode): string | undefined =>
    /\b(?:function|const)\b/.exec(one.ownText)?.[0];
  for (const clause of (node.get('body') ?? node).children) {
    const [path] = clause.children;
    if (!path) continue;
    const parts = partsOf(`${prefix ?? ''}\\${path.text}`).filter(Boolean);
    const alias = clause.get('alias')?.text ?? parts.at(-1) ?? '';
    stateOf(walker).aliases.set(
      `${kindOf(clause) ?? kindOf(node) ?? 'class'} ${alias.toLowerCase()}`,
      parts,
    );
    const declaration = walker.declareIn(walker.file, 'import', '', placeOf(clause, path));
    declaration.type = fromRoot(walker, parts, path.start, 'import');
  }
  return undefined;
};

function inNamespace(walker: Walker, node: SyntaxNode, body: readonly SyntaxNode[]): void {
  const state = stateOf(walker);
  const name = node.get('name');
  state.namespace = name ? partsOf(name.text) : [];
  state.aliases.clear();
  const declaration = walker.declare('namespace', state.namespace.join('.'), placeOf(node, name));
  walker.members(declaration, () => walker.visitAll(body));
}

/** `namespace A;` lasts until the next one. */
const program: Handler = (walker, { children }) => {
  const starts = children.flatMap(({ type }, at) => (type === 'namespace_definition' ? at : []));
  walker.visitAll(children.slice(0, starts[0]));
  starts.forEach((start, at) => {
    const node = children[start];
    const after = children.slice(start + 1, starts[at + 1]);
    if (node) inNamespace(walker, node, [...(node.get('body')?.children ?? []), ...after]);
  });
  return undefined;
};

const constant: Handler = (walker, { text, start }) => named(walker, 'const', text, start, 'read');
const type: Handler = (walker, { text, start }) => typeNamed(walker, text, start);
const union: Handler = (walker, node) => either(walker.visitAll(node.children));

export const NAMES: Handlers = {
  program,
  namespace_use_declaration: useDeclaration,
  name: constant,
  qualified_name: constant,
  relative_name: constant,
  named_type: type,
  primitive_type: type,
  optional_type: union,
  union_type: union,
  type_list: union,
  disjunctive_normal_form_type: union,
  intersection_type: (walker, node) => ({ op: 'both', terms: walker.visitAll(node.children) }),
};
