import { importingOwnFolder, type Graph } from './import-graph';

const DAMPING = 0.85;
const ROUNDS = 40;
const SIGNIFICANT_DIGITS = 4;

/** How many files each file imports. */
function degreesOf({ links, folders }: Graph, ownImporters: readonly number[]): Float64Array {
  const sizeOf = (node: number): number => folders[node - links.length]?.length ?? 1;
  const degrees = Float64Array.from(links, (nodes) =>
    nodes.reduce((sum, node) => sum + (node < links.length ? 1 : sizeOf(node)), 0),
  );
  for (const file of ownImporters) degrees[file] = (degrees[file] ?? 0) - 1;
  return degrees;
}

/** Hands each file's share on along its links. */
function spread({ links }: Graph, shares: Float64Array, received: Float64Array): void {
  for (let file = 0; file < links.length; file += 1) {
    const nodes = links[file] ?? [];
    const share = shares[file] ?? 0;
    for (let at = 0; at < nodes.length; at += 1) {
      const node = nodes[at] ?? 0;
      received[node] = (received[node] ?? 0) + share;
    }
  }
}

/**
 * The PageRank of each file. The ranks sum to 1. A fixed number of rounds in a fixed order, and
 * rounding, make them the same on every machine.
 */
export function pageRank(graph: Graph): number[] {
  const size = graph.links.length;
  const ownImporters = importingOwnFolder(graph);
  const degrees = degreesOf(graph, ownImporters);
  const ranks = new Float64Array(size).fill(1 / size);
  const shares = new Float64Array(size);
  const received = new Float64Array(size + graph.folders.length);
  const add = (file: number, rank: number): void =>
    void (received[file] = (received[file] ?? 0) + rank);
  for (let round = 0; round < ROUNDS; round += 1) {
    let unlinked = 0;
    for (let file = 0; file < size; file += 1) {
      const degree = degrees[file] ?? 0;
      if (degree === 0) unlinked += ranks[file] ?? 0;
      else shares[file] = (ranks[file] ?? 0) / degree;
    }
    spread(graph, shares, received.fill(0));
    graph.folders.forEach((members, at) => {
      for (const file of members) add(file, received[size + at] ?? 0);
    });
    for (const file of ownImporters) add(file, -(shares[file] ?? 0));
    const shared = (1 - DAMPING + DAMPING * unlinked) / size;
    for (let file = 0; file < size; file += 1)
      ranks[file] = shared + DAMPING * (received[file] ?? 0);
  }
  return Array.from(ranks, (rank) => Number(rank.toPrecision(SIGNIFICANT_DIGITS)));
}
