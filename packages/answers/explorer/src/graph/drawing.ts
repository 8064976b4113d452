// A graph to draw, and which of its links are worth a line.

export interface Link {
  /** Positions among the boxes. The first uses the second. */
  readonly from: number;
  readonly to: number;
  readonly isDev: boolean;
}

/** What a box is to the pinned one. */
export type Relation = 'pinned' | 'dependency' | 'user' | 'both' | 'none';

export interface Box {
  readonly label: string;
  readonly href: string;
  /** Absent while nothing is pinned. */
  readonly relation?: Relation;
}

export interface Drawing {
  readonly boxes: readonly Box[];
  readonly links: readonly Link[];
}

function leadsTo(from: number, to: number, next: (node: number) => readonly number[]): boolean {
  const found = new Set([from]);
  for (const node of found) for (const other of next(node)) found.add(other);
  return found.has(to);
}

/**
 * Without the links that a longer way implies. One is dropped at a time, so that a cycle stays closed.
 * A way through a development link does not stand for a runtime one.
 */
export function withoutImplied(links: readonly Link[]): Link[] {
  const leaving = new Map<number, Link[]>();
  for (const link of links) leaving.set(link.from, [...(leaving.get(link.from) ?? []), link]);
  const kept = new Set(links);
  for (const link of links) {
    kept.delete(link);
    const next = (node: number): number[] =>
      (leaving.get(node) ?? [])
        .filter((other) => kept.has(other) && (link.isDev || !other.isDev))
        .map(({ to }) => to);
    if (!leadsTo(link.from, link.to, next)) kept.add(link);
  }
  return links.filter((link) => kept.has(link));
}
