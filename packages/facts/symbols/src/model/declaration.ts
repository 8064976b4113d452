// What a file declares, in a form that is the same for every language.
import type { Term } from './term';

export const KINDS = [
  'file',
  'namespace',
  'module',
  'class',
  'struct',
  'interface',
  'enum',
  'type',
  'function',
  'method',
  'constructor',
  'macro',
  'field',
  'variable',
  'constant',
  'component',
  'type_parameter',
  'import',
  'export',
  'extension',
  'object',
  'trait',
  'mixin',
  'assignment',
] as const;

/**
 * A `namespace` is shared between files, and a `module` belongs to one. An `extension` is a block that
 * adds members to a type from outside it, and has that type's name. An `object` is a literal, or the
 * type of one. An `import` or `export` named `*` opens all that its `type` holds. A `mixin` is what
 * Ruby calls a module, which unlike a `module` is a type. An `assignment` gives its `type` to the
 * member of its name, on the receiver that is its one supertype.
 */
export type Kind = (typeof KINDS)[number];

export const Flag = {
  /** Other files can reach it through its module, folder or namespace. */
  shared: 1 << 0,
  /** Its language calls it public or exported. */
  exported: 1 << 1,
  static: 1 << 2,
  /** It has no body. */
  abstract: 1 << 3,
  /** It says that it overrides something. */
  override: 1 << 4,
  /** Reading it calls it, as with a getter. */
  accessor: 1 << 5,
  /** Its name is only for people, and no code can refer to it. */
  hidden: 1 << 6,
  /** It is in a function's body. The builder sets this. */
  local: 1 << 7,
  /** It helps to resolve names, and is not listed as a definition. */
  implicit: 1 << 8,
  /** Other files may declare more of this type, as with a partial class. */
  open: 1 << 9,
  /** A `type` that is only another name for its `type`. */
  alias: 1 << 10,
  test: 1 << 11,
  /** A test gets its result by naming a parameter after it. */
  fixture: 1 << 12,
  /** Its first parameter is the receiver, as with Python's `self`. */
  takesReceiver: 1 << 13,
  /** A type that nothing extends, or a method that nothing overrides. */
  final: 1 << 14,
  /** A library type such as `int`, whose one `type` is what it is boxed to. */
  primitive: 1 << 15,
  /** No other file can call it, so it loses to any other overload there. */
  private: 1 << 16,
  /** An extension function as a member of the type that it extends. Its one supertype is that function. */
  standIn: 1 << 17,
  /** It holds in every file, as C#'s `global using` or the name at the top of a script does. */
  global: 1 << 18,
  /** A member that a tool or a framework makes for another, which is its one supertype. */
  generated: 1 << 19,
  /** It only describes a class of its name that is written elsewhere, as in a `.d.ts` file. */
  ambient: 1 << 20,
  /** Its type is only that of what it is given here, and other code may give it something else. */
  inferred: 1 << 21,
  /** A field that a method sets, and that until then holds what a base class gave it. */
  late: 1 << 22,
  /** A `*` whose names replace those that were bound before it. */
  rebinds: 1 << 23,
  /**
   * A binding that may not be made or may be undone, a `STAR_LIST` that may hold more than was read, or
   * a generated name that is found from anywhere, whatever is imported there.
   */
  uncertain: 1 << 24,
  /** A class that hands an interface's members on to another object, as with Kotlin's `by`. */
  delegates: 1 << 25,
} as const;

/** Shared in a namespace that a macro opens. What stands between such macros is read as global. */
export const OPENED_BY_MACRO = '#';

/** What follows a template's name, in that of the `extension` whose `type` is one of its specializations. */
export const SPECIALIZED = '<>';

/** The words of a specialization's arguments whose meaning depends on the scope. */
export function unqualifiedIn(spelling: string): string[] {
  return spelling.match(/(?<![\w:])[A-Za-z_]\w*/g) ?? [];
}

/** The name of an `object` whose members are the only names that a `*` takes from its module. */
export const STAR_LIST = '[*]';

export interface Parameter {
  readonly name: string;
  /** Of a `rest` parameter, the type of each argument. */
  readonly type: Term | undefined;
  readonly arity: 'required' | 'optional' | 'rest';
}

export interface Declaration {
  readonly kind: Kind;
  /** Empty for a lambda. A file's is its package or namespace, if it states one. */
  name: string;
  flags: number;
  parent: Declaration | undefined;
  /** The line of its name. */
  readonly line: number;
  readonly firstLine: number;
  lastLine: number;
  /** What a variable holds, a function returns, an alias or import stands for, or an extension extends. */
  type: Term | undefined;
  parameters: Parameter[];
  typeParameters: Term[];
  /** Also the bounds of a type parameter, and what a Go struct embeds. */
  supertypes: Term[];
}

const TYPES = new Set<Kind>([
  'class',
  'struct',
  'interface',
  'enum',
  'type',
  'type_parameter',
  'trait',
  'mixin',
]);
const CALLABLES = new Set<Kind>(['function', 'method', 'constructor', 'macro']);
const UNLISTED = new Set<Kind>([
  'file',
  'namespace',
  'type_parameter',
  'import',
  'export',
  'extension',
  'assignment',
]);

export function has({ flags }: Declaration, flag: number): boolean {
  return (flags & flag) !== 0;
}

/** What a stand-in or a generated method was made for, if it has that flag. */
export function madeFor(declaration: Declaration, flag: number): Declaration | undefined {
  const [link] = has(declaration, flag) ? declaration.supertypes : [];
  return link?.op === 'declared' ? link.declaration : undefined;
}

export function isType({ kind }: Declaration): boolean {
  return TYPES.has(kind);
}

export function isCallable({ kind }: Declaration): boolean {
  return CALLABLES.has(kind);
}

export function isAlias({ kind }: Declaration): boolean {
  return kind === 'import' || kind === 'export';
}

/** Whether answers list it. */
export function isDefinition(declaration: Declaration): boolean {
  const { kind, name } = declaration;
  return name !== '' && !UNLISTED.has(kind) && !has(declaration, Flag.implicit);
}
