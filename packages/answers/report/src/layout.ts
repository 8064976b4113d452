import { sortedBy } from '@codegenie/probes/facts';

/** For each node, the indexes of those that it needs. */
export type Needs = readonly (readonly number[])[];

export function usersOf(needs: Needs): number[][] {
  const users = needs.map((): number[] => []);
  needs.forEach((needed, node) => needed.forEach((other) => users[other]?.push(node)));
  return users;
}

/** Each node is above all that it needs. A cycle is cut at the node that most is waiting for. */
function depthsOf(needs: Needs, nodes: readonly number[]): Map<number, number> {
  const users = usersOf(needs);
  const depths = new Map<number, number>();
  const waiting = (others: readonly number[] = []): number =>
    others.filter((other) => !depths.has(other)).length;
  for (let left = nodes; left.length > 0; left = left.filter((node) => !depths.has(node))) {
    const free = left.filter((node) => waiting(needs[node]) === 0);
    const next =
      free.length > 0
        ? free
        : sortedBy(left, (node) => [waiting(needs[node]) - waiting(users[node])]).slice(0, 1);
    for (const node of next) {
      const below = (needs[node] ?? []).map((other) => depths.get(other) ?? -1);
      depths.set(node, 1 + below.reduce((a, b) => Math.max(a, b), -1));
    }
  }
  return depths;
}

/** Layers from the top down, and apart from them the nodes that have no links. */
export function layersOf(needs: Needs): { layers: number[][]; loners: number[] } {
  const used = new Set(needs.flat());
  const isLinked = (node: number): boolean => used.has(node) || (needs[node] ?? []).length > 0;
  const nodes = [...needs.keys()];
  const depths = depthsOf(needs, nodes.filter(isLinked));
  const layers: number[][] = [];
  for (const node of nodes) {
    const depth = depths.get(node);
    if (depth !== undefined) (layers[depth] ??= []).push(node);
  }
  return { layers: layers.reverse(), loners: nodes.filter((node) => !isLinked(node)) };
}

export function inRows(nodes: readonly number[], most: number): number[][] {
  return Array.from({ length: Math.ceil(nodes.length / most) }, (_, row) =>
    nodes.slice(row * most, (row + 1) * most),
  );
}

/** Every link, and whether a longer way down already leads to the same node. */
export function linksIn(
  needs: Needs,
  topOf: (node: number) => number,
): { from: number; to: number; isImplied: boolean }[] {
  const bitOf = (node: number): bigint => 1n << BigInt(node);
  const below = new Map<number, bigint>();
  return sortedBy(needs.entries(), ([node]) => [-topOf(node)]).flatMap(([from, needed]) => {
    const lower = needed.filter((to) => topOf(to) > topOf(from));
    const further = lower.reduce((bits, to) => bits | (below.get(to) ?? 0n), 0n);
    below.set(
      from,
      lower.reduce((bits, to) => bits | bitOf(to), further),
    );
    return needed.map((to) => ({ from, to, isImplied: (further & bitOf(to)) !== 0n }));
  });
}
