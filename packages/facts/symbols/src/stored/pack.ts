// Turns what a reader built into what is stored. Terms that nothing leads to are left out.
import type { Description } from '../building/descriptions';
import { Flag, has, isAlias, isDefinition, KINDS, type Declaration } from '../model/declaration';
import { UNKNOWN, USES, type Site, type Term, type Use } from '../model/term';
import { ARITIES, FIELDS, OPS, type Cell, type PackedUnit } from './layout';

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
    const namespace = kind === 'extension' ? EXTENDED : shared;
    if (namespace !== undefined && name !== '')
      provided.set(namespace, (provided.get(namespace) ?? new Set<string>()).add(name));
  }
  return Array.from(provided, ([namespace, names]) => [namespace, ...names]);
}

function trimmed(row: Cell[]): Cell[] {
  while (row.length > 1 && row.at(-1) === 0) row.pop();
  return row;
}

function append(lists: number[], list: readonly number[]): number {
  const start = lists.push(list.length) - 1;
  for (const item of list) lists.push(item);
  return start;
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

  const position = (declaration: Declaration): number => positions.get(declaration) ?? 0;
  const list = <Item>(items: readonly Item[], of: (item: Item) => number): Cell =>
    items.length === 0 ? 0 : items.map(of);
  const cells = {
    number: (value = 0): Cell => value,
    use: (value: Use): Cell => USES.indexOf(value),
    text,
    texts: (value: string[]): Cell => list(value, text),
    term,
    terms: (value: Term[]): Cell => list(value, term),
    declaration: position,
    declarations: (value: Declaration[]): Cell => list(value, position),
  };

  const rows = declarations.map((one) =>
    trimmed([
      KINDS.indexOf(one.kind),
      text(one.name),
      one.flags,
      one.parent ? position(one.parent) : 0,
      one.line,
      one.line - one.firstLine,
      one.lastLine - one.line,
      term(one.type),
      one.parameters.length > 0
        ? one.parameters.flatMap((p) => [text(p.name), term(p.type), ARITIES.indexOf(p.arity)])
        : 0,
      list(one.supertypes, term),
      list(one.typeParameters, term),
    ]),
  );
  const references = built.sites.filter((site) => site.use !== 'none' && !locals.has(site));
  references.forEach(term);
  const terms: number[] = [];
  const lists = [0];
  // The map grows while it is walked, which spares a recursion as deep as the longest chain of calls.
  for (const one of numbers.keys()) {
    const row: Cell[] = [OP_NUMBERS.get(one.op) ?? 0];
    const values = one as unknown as Record<string, never>;
    for (const { name, type } of FIELDS[one.op]) row.push(cells[type](values[name] as never));
    terms.push(trimmed(row).length);
    for (const cell of row) terms.push(typeof cell === 'number' ? cell : append(lists, cell));
  }
  return {
    unit: { names: [...names.keys()], code: JSON.stringify([rows, terms, lists]) },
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
