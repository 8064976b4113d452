import { compileNames, decideByFolder, type Verdict } from './glob-list';

/**
 * For matching many lists of globs against the same paths. Gives a function from globs to the
 * positions of the paths that match, in order. Each path is split, and each distinct name judged, once.
 */
export function indexPaths(paths: readonly string[]): (patterns: readonly string[]) => number[] {
  const ids = new Map<string, number>();
  const nameIds = new Uint32Array(paths.length);
  paths.forEach((path, position) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    let id = ids.get(name);
    if (id === undefined) ids.set(name, (id = ids.size));
    nameIds[position] = id;
  });
  const names = [...ids.keys()];
  const folderAt = (position: number): string =>
    paths[position]?.slice(0, -1 - (names[nameIds[position] ?? 0]?.length ?? 0)) ?? '';
  return (patterns) => {
    if (patterns.length === 0) return [];
    const verdicts: readonly Verdict[] = names.map(compileNames(patterns));
    const positions: number[] = [];
    for (let position = 0; position < paths.length; position += 1) {
      const verdict = verdicts[nameIds[position] ?? 0] ?? false;
      if (verdict === true || (verdict !== false && decideByFolder(verdict, folderAt(position))))
        positions.push(position);
    }
    return positions;
  };
}
