import { compileNameGroups, decideByFolder, groupKeyOf, type Verdict } from './glob-list';

/**
 * For matching many lists of globs against the same paths. Gives a function from globs to the
 * positions of the paths that match, in order. Each path is split once, and most names are judged in groups.
 */
export function indexPaths(paths: readonly string[]): (patterns: readonly string[]) => number[] {
  const groups = new Map<string, { names: string[]; positions: number[] }>();
  const slashes = paths.map((path, position) => {
    const slash = path.lastIndexOf('/');
    const name = path.slice(slash + 1);
    const key = groupKeyOf(name);
    let group = groups.get(key);
    if (!group) groups.set(key, (group = { names: [], positions: [] }));
    group.names.push(name);
    group.positions.push(position);
    return Math.max(slash, 0);
  });

  function holds(verdict: Verdict, position: number): boolean {
    if (typeof verdict === 'boolean') return verdict;
    return decideByFolder(verdict, paths[position]?.slice(0, slashes[position]) ?? '');
  }

  return (patterns) => {
    if (patterns.length === 0) return [];
    const judge = compileNameGroups(patterns);
    const found: number[] = [];
    for (const { names, positions } of groups.values()) {
      const verdicts = judge(names);
      if (verdicts.length === 1 && verdicts[0] === false) continue;
      positions.forEach((position, at) => {
        if (holds(verdicts[at] ?? verdicts[0] ?? false, position)) found.push(position);
      });
    }
    return Array.from(Uint32Array.from(found).sort());
  };
}
