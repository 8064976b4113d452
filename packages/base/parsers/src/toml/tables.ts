import { MAX_DEPTH } from '../limits';
import type { ScalarNode } from '../node';
import { refuse } from '../problem';

export type Table = { kind: 'map'; line: number; entries: Map<string, Draft> };
export type Draft = Table | { kind: 'list'; line: number; items: Draft[] } | ScalarNode;

/** What made a table or a list decides what may add to it. Inline values are closed. */
type Origin = 'header' | 'array-header' | 'dotted-key' | Prefix;
type Prefix = 'header-prefix' | 'array-prefix';

/** A table that is being filled, and how many maps and lists deep it is. */
export type Scope = {
  readonly table: Table;
  readonly depth: number;
  readonly origins: Map<Draft, Origin>;
};

export function newTable(line: number): Table {
  return { kind: 'map', line, entries: new Map() };
}

/** Enters `a` in `a.b = 1`. */
export function enterDottedKey(scope: Scope, name: string, line: number): Scope {
  const found = scope.table.entries.get(name) ?? add(scope, name, newTable(line), 'dotted-key');
  const origin = scope.origins.get(found);
  // Parsers differ on extending a table that a header only implied. This is smol-toml's rule.
  if (origin !== 'dotted-key' && origin !== 'array-prefix') refuse('badToml', line);
  return inside(scope, found, line);
}

/** Enters `a` in `[a.b]`. The name of an array of tables stands for its latest table. */
export function enterHeaderPrefix(scope: Scope, name: string, line: number, origin: Prefix): Scope {
  const found = scope.table.entries.get(name) ?? add(scope, name, newTable(line), origin);
  if (!scope.origins.has(found)) refuse('badToml', line);
  if (found.kind === 'list') return inside(scope, found.items.at(-1), line, 2);
  return inside(scope, found, line);
}

/** Enters `[a]`, which is the place of `a` even when `[a.b]` came first. */
export function defineTable(scope: Scope, name: string, line: number): Scope {
  const found = scope.table.entries.get(name);
  const origin = found && scope.origins.get(found);
  if (found && origin !== 'header-prefix' && origin !== 'array-prefix') refuse('badToml', line);
  const opened = inside(scope, add(scope, name, found ?? newTable(line), 'header'), line);
  opened.table.line = line;
  return opened;
}

/** Enters `[[a]]`. */
export function appendTable(scope: Scope, name: string, line: number): Scope {
  const found =
    scope.table.entries.get(name) ??
    add(scope, name, { kind: 'list', line, items: [] }, 'array-header');
  if (found.kind !== 'list' || !scope.origins.has(found)) refuse('badToml', line);
  const table = newTable(line);
  found.items.push(table);
  return inside(scope, table, line, 2);
}

export function checkedDepth(depth: number, line: number): number {
  return depth > MAX_DEPTH ? refuse('tooDeep', line) : depth;
}

function add(scope: Scope, name: string, draft: Draft, origin: Origin): Draft {
  scope.table.entries.set(name, draft);
  scope.origins.set(draft, origin);
  return draft;
}

function inside(scope: Scope, table: Draft | undefined, line: number, levels: number = 1): Scope {
  if (table?.kind !== 'map') refuse('badToml', line);
  return { table, depth: checkedDepth(scope.depth + levels, line), origins: scope.origins };
}
