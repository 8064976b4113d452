import { posix } from 'node:path';
import type { Edge, Identity, LockGraph, Resolution } from './lock-graph';
import type { Override } from './overrides';
import type { Workspace } from './workspaces';
import type { YarnEntry, YarnLock } from './yarn-lock';
import type { Pair } from './yarn-syntax';

type Find = (parent: string, dependency: Pair) => number | undefined;

/** Berry writes `npm:` before a plain range in some versions and places, and not in others. */
function plain(range: string): string {
  return range.startsWith('npm:') ? range.slice('npm:'.length) : range;
}

/** A patched package has a second entry, which may be the only one that anything refers to. */
function groupByVersion(entries: readonly YarnEntry[]): [YarnEntry, ...YarnEntry[]][] {
  const groups = new Map<string, [YarnEntry, ...YarnEntry[]]>();
  for (const entry of entries) {
    const key = `${entry.name}\0${entry.version ?? ''}\0${entry.folder ?? ''}`;
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  }
  return [...groups.values()];
}

/** Of the resolutions that match a dependency, Berry applies the first. */
function indexResolutions(workspace: Workspace): (parent: string, dependency: Pair) => string {
  const index = new Map<string, Override & { order: number }>();
  for (const override of [...workspace.overrides.values()].flat()) {
    const key = `${override.name}\0${override.parent ?? ''}\0${plain(override.range ?? '')}`;
    if (!index.has(key)) index.set(key, { ...override, order: index.size });
  }
  return (parent, [name, range]) => {
    if (!workspace.overrides.has(name)) return range;
    const matches = [parent, ''].flatMap((from) =>
      [plain(range), ''].flatMap((asked) => index.get(`${name}\0${from}\0${asked}`) ?? []),
    );
    return matches.sort((a, b) => a.order - b.order)[0]?.specifier ?? range;
  };
}

function finder(groups: readonly YarnEntry[][], isBerry: boolean, workspace: Workspace): Find {
  const byDescriptor = new Map<string, number>();
  const sole = new Map<string, number | undefined>();
  for (const [index, group] of groups.entries()) {
    for (const { descriptors } of group)
      for (const [name, range] of descriptors) {
        byDescriptor.set(`${name}\0${plain(range)}`, index);
        sole.set(name, sole.has(name) && sole.get(name) !== index ? undefined : index);
      }
  }
  const exactly = (name: string, range: string): number | undefined =>
    byDescriptor.get(`${name}\0${plain(workspace.catalogs(name, range)?.specifier ?? range)}`);
  // Yarn 1 lists what was asked for even where a resolution replaced it.
  if (!isBerry) return (_, [name, range]) => exactly(name, range);
  const resolved = indexResolutions(workspace);
  // Plugins rewrite ranges too. Berry's lock is complete, so a name that it has once is that one.
  return (parent, [name, range]) =>
    exactly(name, resolved(parent, [name, range])) ?? exactly(name, range) ?? sole.get(name);
}

export function yarnGraph({ isBerry, entries }: YarnLock, workspace: Workspace): LockGraph {
  const groups = groupByVersion(entries);
  const find = finder(groups, isBerry, workspace);
  const folders = new Map<string, Identity & { ranges: Map<string, string> }>();
  for (const entry of entries) {
    if (entry.folder === undefined) continue;
    const folder = posix.join(entry.folder, '.');
    const ranges = new Map([...entry.needs, ...entry.canUse]);
    // A `link:` to a member is a second entry for its folder, without dependencies.
    if (ranges.size >= (folders.get(folder)?.ranges.size ?? 0))
      folders.set(folder, { ...entry, ranges });
  }
  function edgesOf(from: number): Edge[] {
    return (groups[from] ?? []).flatMap(({ name, needs, canUse }) =>
      [...needs, ...canUse].flatMap(([key, range]) => {
        const index = find(name, [key, range]);
        return index === undefined ? [] : { key, range, index };
      }),
    );
  }
  return {
    overridable: { tool: isBerry ? 'berry' : 'yarn', edgesOf },
    entries: groups.map((group) => {
      const edges = (field: 'needs' | 'canUse'): number[] => {
        const indexes: number[] = [];
        for (const entry of group)
          for (const pair of entry[field]) {
            const index = find(entry.name, pair);
            if (index !== undefined) indexes.push(index);
          }
        return indexes;
      };
      return { dependsOn: edges('needs'), optionallyDependsOn: edges('canUse'), ...group[0] };
    }),
    knows: (folder) => !isBerry || folders.has(folder),
    resolve(folder, { key, specifiers, isPeer }): Resolution | undefined {
      if (!isBerry) {
        // Yarn 1 installs no peers, so an entry for the same range is someone else's.
        const [index] = isPeer ? [] : specifiers.flatMap((range) => find('', [key, range]) ?? []);
        return index === undefined ? undefined : { index };
      }
      const project = folders.get(folder);
      const range = project?.ranges.get(key);
      if (!project || range === undefined) return undefined;
      const index = find(project.name, [key, range]);
      return index === undefined ? undefined : { index, specifier: plain(range) };
    },
  };
}
