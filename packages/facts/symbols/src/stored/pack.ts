// Turns what a reader built into what is stored. Terms that nothing leads to are left out.
import type { Description } from '../building/descriptions';
import { Flag, has, isAlias, isDefinition, KINDS, type Declaration } from '../model/declaration';
import { UNKNOWN, USES, type Site, type Term, type Use } from '../model/term';
import { encodeCells } from './cells';
import { ARITIES, FIELDS, LOW_FLAG_BITS, OPS, type PackedUnit } from './layout';

interface Built {
  readonly declarations: readonly Declaration[];
  readonly descriptions: ReadonlyMap<Declaration, Description>;
  readonly sites: readonly Site[];
  /** For each name that means a local, the term that it stands for. */
  readonly locals: ReadonlyMap<Term, Term>;
  readonly specifiers: string[];
  readonly brokenLine: number | undefined;
}

/** The names that a file shares in each namespace. */
export type Provided = [namespace: string, ...names: string[]];

/** The namespace in which a file lists the types that it extends. */
export const EXTENDED = '+';
/** The one in which it lists the members that it assigns to. */
export const ASSIGNED = '=';
/** The one for those that its subclasses assign to on themselves. */
export const OVERRIDDEN = '^';

export function listOf(declaration: Declaration): string | undefined {
  if (declaration.kind === 'extension') return EXTENDED;
  if (declaration.kind !== 'assignment') return undefined;
  return has(declaration, Flag.override) ? OVERRIDDEN : ASSIGNED;
}

/** All that is kept of one file. It knows no path, and is remembered by content. */
export type ReadFile = {
  unit: PackedUnit;
  /** For each definition, its signature and its documentation. */
  descriptions: string[];
  provided: Provided[];
  specifiers: string[];
  references: number;
  /** The first line that could not be parsed. */
  brokenLine: number | null;
};

const OP_NUMBERS = new Map(OPS.map((op, at) => [op, at]));

/** The namespace that a declaration's members are in, if it is a file or a namespace. */
export function namespaceOf({ kind, name, parent }: Declaration): string | undefined {
  if (kind === 'file') return name;
  const outer = kind === 'namespace' && parent ? namespaceOf(parent) : undefined;
  return outer === undefined ? undefined : [outer, name].filter(Boolean).join('.');
}

function providedBy(declarations: readonly Declaration[]): Provided[] {
  const provided = new Map<string, Set<string>>();
  for (const declaration of declarations) {
    const { kind, name, parent } = declaration;
    const isOwn = !isAlias(declaration) || has(declaration, Flag.global);
    const isShared = has(declaration, Flag.shared) && kind !== 'namespace' && isOwn;
    const shared = isShared && parent ? namespaceOf(parent) : undefined;
    const namespace = listOf(declaration) ?? shared;
    if (namespace !== undefined && name !== '')
      provided.set(namespace, (provided.get(namespace) ?? new Set<string>()).add(name));
  }
  return Array.from(provided, ([namespace, names]) => [namespace, ...names]);
}

/** What `Program.defining` finds a file by. */
function isFoundByName(declaration: Declaration): boolean {
  return isDefinition(declaration) || has(declaration, Flag.generated);
}

export function pack(built: Built): ReadFile {
  const { declarations, descriptions, locals } = built;
  const names = new Map<string, number>();
  const positions = new Map(declarations.map((declaration, at) => [declaration, at]));
  const numbers = new Map<Term, number>();

  function text(name: string): number {
    return names.get(name) ?? names.set(name, names.size).size - 1;
  }

  function term(given: Term | undefined): number {
    if (!given) return 0;
    let found = given;
    // `a = b; b = a` leads nowhere.
    for (let steps = 0, next; (next = locals.get(found)); steps += 1)
      found = steps > 100 ? UNKNOWN : next;
    return numbers.get(found) ?? numbers.set(found, numbers.size + 1).size;
  }

  const lists = [0];
  function list<Item>(items: readonly Item[], numberOf: (item: Item) => number): number {
    if (items.length === 0) return 0;
    const start = lists.push(items.length) - 1;
    for (const item of items) lists.push(numberOf(item));
    return start;
  }

  const position = (declaration: Declaration): number => positions.get(declaration) ?? 0;
  const cellOf = {
    number: (value = 0): number => value,
    use: (value: Use): number => USES.indexOf(value),
    text,
    texts: (value: string[]): number => list(value, text),
    term,
    terms: (value: Term[]): number => list(value, term),
    declaration: position,
    declarations: (value: Declaration[]): number => list(value, position),
  };

  for (const one of declarations) if (isFoundByName(one)) text(one.name);
  const definedCount = names.size;
  const cells = [declarations.length, 0];
  for (const one of declarations) {
    cells.push(
      KINDS.indexOf(one.kind),
      text(one.name),
      one.flags & ((1 << LOW_FLAG_BITS) - 1),
      one.flags >> LOW_FLAG_BITS,
      one.parent ? position(one.parent) : 0,
      one.line,
      one.line - one.firstLine,
      one.lastLine - one.line,
      term(one.type),
      list(
        one.parameters.flatMap((p) => [text(p.name), term(p.type), ARITIES.indexOf(p.arity)]),
        Number,
      ),
      list(one.supertypes, term),
      list(one.typeParameters, term),
    );
  }
  const references = built.sites.filter((site) => site.use !== 'none' && !locals.has(site));
  references.forEach(term);
  // The map grows while it is walked, which spares a recursion as deep as the longest chain of calls.
  for (const one of numbers.keys()) {
    const start = cells.length;
    cells.push(0, OP_NUMBERS.get(one.op) ?? 0);
    const values = one as unknown as Record<string, never>;
    for (const { name, type } of FIELDS[one.op]) cells.push(cellOf[type](values[name] as never));
    while (cells.length > start + 2 && cells.at(-1) === 0) cells.pop();
    cells[start] = cells.length - start - 1;
  }
  cells[1] = numbers.size;
  const all = [...names.keys()];
  return {
    unit: {
      names: [all.slice(0, definedCount), all.slice(definedCount)],
      code: encodeCells(cells.concat(lists)),
    },
    descriptions: declarations.filter(isDefinition).flatMap((one) => {
      const { signature = '', documentation = '' } = descriptions.get(one) ?? {};
      return [signature, documentation];
    }),
    provided: providedBy(declarations),
    specifiers: built.specifiers,
    references: references.length,
    brokenLine: built.brokenLine ?? null,
  };
}
