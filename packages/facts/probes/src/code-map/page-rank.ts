const DAMPING = 0.85;
const ROUNDS = 40;
const SIGNIFICANT_DIGITS = 4;

/**
 * The PageRank of each node, given the nodes that each one links to. The ranks sum to 1. A fixed
 * number of rounds in a fixed order, and rounding, make them the same on every machine.
 */
export function pageRank(links: readonly (readonly number[])[]): number[] {
  const size = links.length;
  let ranks = new Float64Array(size).fill(1 / size);
  for (let round = 0; round < ROUNDS; round += 1) {
    const next = new Float64Array(size);
    let unlinked = 0;
    for (let node = 0; node < size; node += 1) {
      const targets = links[node] ?? [];
      const rank = ranks[node] ?? 0;
      if (targets.length === 0) unlinked += rank;
      const share = rank / targets.length;
      for (let at = 0; at < targets.length; at += 1) {
        const target = targets[at] ?? 0;
        next[target] = (next[target] ?? 0) + share;
      }
    }
    const shared = (1 - DAMPING + DAMPING * unlinked) / size;
    ranks = next.map((received) => shared + DAMPING * received);
  }
  return Array.from(ranks, (rank) => Number(rank.toPrecision(SIGNIFICANT_DIGITS)));
}
