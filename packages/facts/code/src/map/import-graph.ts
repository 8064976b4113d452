// Who imports whom. Where an import names a folder, as in Go, the importer links to one node for
// that folder and not to each of its files, which would be importers × files links.
import { posix } from 'node:path';
import type { SourceFiles } from './sources';

/** Nodes below `links.length` are files. Node `links.length + n` is the folder that holds `folders[n]`. */
export interface Graph {
  /** For each file, the nodes that it imports, once each and never itself. */
  readonly links: readonly (readonly number[])[];
  readonly folders: readonly (readonly number[])[];
}

export interface Nodes {
  readonly folders: Graph['folders'];
  /** The node of an import's target, if that is mapped. */
  of(target: string | null): number | undefined;
}

export function nodesOf({ paths, languages }: SourceFiles): Nodes {
  const members = new Map<string, number[]>();
  paths.forEach((path, at) => {
    if (!languages[at]?.isInFolderUnit?.(path)) return;
    const folder = posix.dirname(path);
    const files = members.get(folder) ?? [];
    members.set(folder, files);
    files.push(at);
  });
  const nodes = new Map<string | null, number>();
  [...paths, ...members.keys()].forEach((path, node) => nodes.set(path, node));
  return { folders: [...members.values()], of: (target) => nodes.get(target) };
}

/** The graph among some of its files, which are numbered anew in the order given. */
export function among({ links, folders }: Graph, files: readonly number[]): Graph {
  const renumbered = new Int32Array(links.length + folders.length).fill(-1);
  files.forEach((file, at) => (renumbered[file] = at));
  folders.forEach((_, at) => (renumbered[links.length + at] = files.length + at));
  const kept = (nodes: readonly number[], except?: number): number[] =>
    nodes.map((node) => renumbered[node] ?? -1).filter((node) => node >= 0 && node !== except);
  return {
    links: files.map((file, at) => kept(links[file] ?? [], at)),
    folders: folders.map((members) => kept(members)),
  };
}

/** The files that import their own folder. Like all others, they do not import themselves by that. */
export function importingOwnFolder({ links, folders }: Graph): number[] {
  return folders.flatMap((members, at) =>
    members.filter((file) => links[file]?.includes(links.length + at)),
  );
}

/** For each file, how many others import it. */
export function importerCounts(graph: Graph): number[] {
  const { links, folders } = graph;
  const counts = new Array<number>(links.length + folders.length).fill(0);
  const add = (node: number, count: number): void =>
    void (counts[node] = (counts[node] ?? 0) + count);
  for (const nodes of links) for (const node of nodes) add(node, 1);
  folders.forEach((members, at) => {
    for (const file of members) add(file, counts[links.length + at] ?? 0);
  });
  for (const file of importingOwnFolder(graph)) add(file, -1);
  return counts.slice(0, links.length);
}
