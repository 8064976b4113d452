// The answer of `calls`: who calls a definition or what it calls, and the shortest way from one to another.
import { cite } from '@codegenie/answer-kit';
import { groupedBy, sortedBy } from '@codegenie/probes/facts';
import type { Certainty, Definition, Symbols } from '@codegenie/symbols';

export type CallNode = {
  /** A qualified name; or a file, for code at its top. */
  readonly name: string;
  /** Null for what is outside the repository, and for code at the top of a file. */
  readonly definition: { readonly file: string; readonly line: number } | null;
  /** Where the call is made, or the function is passed on. */
  readonly file: string;
  readonly lines: readonly number[];
  /** That of all these lines. What has calls of both kinds gets a node for each. */
  readonly certainty: Certainty;
  /** Absent where the tree stops: at its depth or size, or where this was opened already. */
  calls?: CallNode[];
};

export type CallsAnswer = {
  readonly symbol: string;
  readonly definition: Definition;
  readonly direction: 'callers' | 'callees';
  readonly calls: readonly CallNode[];
  /** Whether the tree reached its size before its depth. */
  readonly is_cut: boolean;
  /** Present if a language or a framework may call it by itself. */
  readonly may_be_called_unseen?: true;
};

export type PathAnswer = {
  readonly symbol: string;
  readonly definition: Definition;
  readonly to: Definition;
  /** Each step calls the next. Null if no chain of calls was found. */
  readonly path: readonly CallNode[] | null;
};

interface Edge {
  readonly node: CallNode;
  readonly next: Definition | undefined;
}

export const MOST_NODES = 2000;
const CALLING = new Set(['call', 'construct']);
const CALLABLE = new Set(['function', 'method', 'constructor', 'property', 'macro']);

function edgesOf(
  found: readonly {
    other: Definition | string;
    file: string;
    line: number;
    certainty: Certainty;
  }[],
): Edge[] {
  const groups = groupedBy(found, ({ other }) =>
    typeof other === 'string' ? other : `${cite(other)} ${other.name}`,
  );
  const edges = [...groups.values()].flatMap((same): Edge[] => {
    const [{ other, file }] = same;
    const next = typeof other === 'string' ? undefined : other;
    const name = typeof other === 'string' ? other : other.qualified_name;
    const definition = next ? { file: next.file, line: next.line } : null;
    const exact = new Set(same.filter((one) => one.certainty === 'exact').map(({ line }) => line));
    const possible = new Set(same.map(({ line }) => line).filter((line) => !exact.has(line)));
    const edgeOf = (certainty: Certainty, lines: ReadonlySet<number>): Edge[] =>
      lines.size > 0
        ? [{ node: { name, definition, file, lines: [...lines], certainty }, next }]
        : [];
    return [...edgeOf('exact', exact), ...edgeOf('possible', possible)];
  });
  return sortedBy(edges, ({ node }) => [node.certainty]);
}

function callersOf(symbols: Symbols, definition: Definition): Edge[] {
  const uses = symbols
    .references(definition)
    .filter(({ kind }) => CALLING.has(kind) || (kind === 'read' && CALLABLE.has(definition.kind)));
  return edgesOf(uses.map((one) => ({ ...one, other: one.within ?? one.file })));
}

function calleesOf(symbols: Symbols, definition: Definition): Edge[] {
  return edgesOf(
    symbols
      .callees(definition)
      .map((one) => ({ ...one, other: one.callee, file: definition.file })),
  );
}

/** Level by level, so that a definition is opened where it is nearest to the root. */
export function callTree(
  symbols: Symbols,
  root: Definition,
  direction: CallsAnswer['direction'],
  depth: number,
): Pick<CallsAnswer, 'calls' | 'is_cut'> {
  const top: { calls?: CallNode[] } = {};
  const opened = new Set([root]);
  let level = [{ node: top, definition: root }];
  let size = 0;
  for (let left = depth; left > 0 && level.length > 0; left -= 1) {
    const below: typeof level = [];
    for (const { node, definition } of level) {
      if (size > MOST_NODES) return { calls: top.calls ?? [], is_cut: true };
      const edges = (direction === 'callers' ? callersOf : calleesOf)(symbols, definition);
      node.calls = edges.map((edge) => edge.node);
      size += edges.length;
      for (const edge of edges) {
        if (!edge.next || opened.has(edge.next)) continue;
        opened.add(edge.next);
        below.push({ node: edge.node, definition: edge.next });
      }
    }
    level = below;
  }
  return { calls: top.calls ?? [], is_cut: false };
}

function search(
  edgesFrom: (definition: Definition) => Edge[],
  from: Definition,
  isGoal: (definition: Definition) => boolean,
): CallNode[] | undefined {
  const paths = new Map<Definition, CallNode[]>([[from, []]]);
  for (const [definition, path] of paths) {
    for (const { node, next } of edgesFrom(definition)) {
      if (next && isGoal(next)) return [...path, node];
      if (next && !paths.has(next)) paths.set(next, [...path, node]);
    }
  }
  return undefined;
}

/** A path of exact calls wins over a shorter one that is only possible. */
export function callPath(symbols: Symbols, from: Definition, to: Definition): CallNode[] | null {
  const known = new Map<Definition, Edge[]>();
  function all(definition: Definition): Edge[] {
    const edges = known.get(definition) ?? calleesOf(symbols, definition);
    known.set(definition, edges);
    return edges;
  }
  const exact = (definition: Definition): Edge[] =>
    all(definition).filter(({ node }) => node.certainty === 'exact');
  const isGoal = (one: Definition): boolean =>
    one === to ||
    (one.kind === 'constructor' && symbols.parentOf(one) === to) ||
    symbols.isSame(one, to);
  return search(exact, from, isGoal) ?? search(all, from, isGoal) ?? null;
}
