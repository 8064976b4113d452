// npm and Bun lock a tree of node_modules folders, in which a name means the nearest one above.
import type { Edge, Identity, LockGraph, Resolution } from './lock-graph';

export type TreeEntry = Identity & {
  /** Such as `libs/ui/node_modules/a/node_modules/b`. */
  readonly path: string;
  readonly needs: readonly string[];
  readonly canUse: readonly string[];
  /** Those of both that npm's overrides surely reach. */
  readonly overridable?: readonly string[];
};

interface Place {
  readonly parent: Place | undefined;
  readonly children: Map<string, Place>;
  index?: number;
}

// No real tree is nearly so deep, and a limit keeps each look-up cheap.
const DEEPEST = 256;

/** Folders on the way get a leading slash, so that none is taken for a package. */
function stepsOf(path: string): string[] {
  const [folder = '', ...names] = `/${path}`.split('/node_modules/');
  const folders = folder.split('/').filter((step) => step !== '' && step !== '.');
  return [...folders.map((step) => `/${step}`), ...names];
}

function placeAt(root: Place, path: string): Place {
  let place = root;
  for (const step of stepsOf(path)) {
    const parent = step === '/..' ? undefined : place;
    const child = place.children.get(step) ?? { parent, children: new Map() };
    place.children.set(step, child);
    place = child;
  }
  return place;
}

function lookUp(from: Place, name: string): number | undefined {
  let place: Place | undefined = from;
  for (let depth = 0; place && depth < DEEPEST; depth++, place = place.parent) {
    const index = place.children.get(name)?.index;
    if (index !== undefined) return index;
  }
  return undefined;
}

export function treeGraph(tree: readonly TreeEntry[]): LockGraph {
  const root: Place = { parent: undefined, children: new Map() };
  const folders = new Map<string, Place>();
  const placed = tree.map((entry, index) => {
    const place = placeAt(root, entry.path);
    place.index = index;
    // A folder's own entry beats a link to it.
    if (entry.folder !== undefined && (entry.folder === entry.path || !folders.has(entry.folder)))
      folders.set(entry.folder, place);
    return { entry, place };
  });
  const entries = placed.map(({ entry, place }) => {
    const find = (names: readonly string[]): number[] =>
      names.map((name) => lookUp(place, name)).filter((index) => index !== undefined);
    const target = entry.folder === undefined ? undefined : folders.get(entry.folder)?.index;
    return {
      dependsOn: target === undefined ? find(entry.needs) : [target, ...find(entry.needs)],
      optionallyDependsOn: find(entry.canUse),
      ...entry,
    };
  });
  function edgesOf(from: number): Edge[] {
    const { entry, place } = placed[from] ?? {};
    return (entry?.overridable ?? []).flatMap((key) => {
      const index = place && lookUp(place, key);
      return index === undefined ? [] : { key, index };
    });
  }
  return {
    entries,
    overridable: { tool: 'npm', edgesOf },
    knows: (folder) => folders.has(folder),
    resolve(folder, { key }): Resolution | undefined {
      const from = folder === '.' ? root : folders.get(folder);
      const index = from && lookUp(from, key);
      return index === undefined ? undefined : { index };
    },
  };
}
