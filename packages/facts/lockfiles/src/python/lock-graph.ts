import { satisfies } from '@codegenie/versions';
import { MOST_VERSIONS, positionsBy, type LockEntry } from '../local-entries';
import type { Edge, Entry } from './lock-facts';

export interface LockGraph {
  /**
   * The entries, then one more node for each extra of each, under the same name and version.
   * So what only `requests[socks]` needs is not needed by all who ask for `requests`.
   */
  readonly nodes: readonly LockEntry[];
  /** The entries of this name that meet the range. */
  meeting(edge: Edge): number[];
  /** The nodes that an edge leads to. Where no version meets its range, all of them do. */
  resolve(edge: Edge): number[];
}

/** `isMember` entries lose their edges, since their manifests speak for them. */
export function graphOf(entries: readonly Entry[], isMember: (entry: Entry) => boolean): LockGraph {
  const byName = positionsBy(entries, ({ name }) => name);
  const variants = entries.flatMap((entry, base) =>
    entry.extras.map((extra) => ({ entry, base, extra })),
  );
  const byExtra = positionsBy(variants, ({ base, extra }) => `${base} ${extra.name}`);
  const named = (name: string): number[] => (byName.get(name) ?? []).slice(0, MOST_VERSIONS);
  const meeting = ({ name, range }: Edge): number[] =>
    named(name).filter((at) => satisfies('pypi', entries[at]?.version ?? null, range) !== false);

  function variantsOf(base: number, extras: readonly string[]): number[] {
    if (extras.length === 0) return [];
    const together = byExtra.get(`${base} ${extras.toSorted().join()}`);
    const found = together ?? extras.flatMap((extra) => byExtra.get(`${base} ${extra}`) ?? []);
    return found.map((at) => entries.length + at);
  }

  function resolve(edge: Edge): number[] {
    const all = named(edge.name);
    const met = all.length > 1 ? meeting(edge) : all;
    return (met.length > 0 ? met : all).flatMap((at) => [at, ...variantsOf(at, edge.extras)]);
  }

  function nodeOf(entry: Entry, edges: readonly Edge[]): LockEntry {
    const { name, version, line, versionLine, isLocal, isNative, source, digests } = entry;
    return {
      name,
      version,
      line,
      versionLine,
      isLocal,
      native: isNative,
      source,
      digests,
      dependsOn: edges.flatMap(resolve),
    };
  }

  const nodes = [
    ...entries.map((entry) => ({
      statedScope: entry.scope ?? undefined,
      ...nodeOf(entry, isMember(entry) ? [] : entry.edges),
    })),
    ...variants.map(({ entry, extra }) => nodeOf(entry, extra.edges)),
  ];
  return { nodes, meeting, resolve };
}
