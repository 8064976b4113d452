import { compileGitPattern, indexByGlob } from '@codegenie/path-patterns';
import type { Assignment, AttributesFile, AttributeValue } from './attributes-file';
import { folderOf, perFolder } from './per-folder';

export type Attributes = ReadonlyMap<string, AttributeValue>;

type Macros = ReadonlyMap<string, readonly Assignment[]>;

/** What one `.gitattributes` assigns to a path, in written order. */
type Layer = (path: string) => readonly Assignment[];

const NO_ATTRIBUTES: Attributes = new Map();
const NO_ASSIGNMENTS: readonly Assignment[] = [];

function toLayer(folder: string, file: AttributesFile, macros: Macros): Layer {
  const rules = file.rules
    .filter(([, assignments]) =>
      assignments.some(([name]) => name.startsWith('linguist-') || macros.has(name)),
    )
    .map(([pattern, assignments]) => ({
      pattern,
      assignments,
      matches: compileGitPattern(pattern),
    }));
  // Tools list generated files and folders one by one, by the thousand.
  const rulesFor = indexByGlob(rules, ({ pattern }) => pattern);
  return (path) => {
    const relative = folder === '' ? path : path.slice(folder.length + 1);
    const candidates = rulesFor(relative);
    if (!candidates.some((rule) => rule.matches(relative))) return NO_ASSIGNMENTS;
    return candidates.filter((rule) => rule.matches(relative)).flatMap((rule) => rule.assignments);
  };
}

/** Goes backwards, as git does: the last word wins, and so no macro is expanded twice. */
function settle(pending: Assignment[], macros: Macros): Attributes {
  const settled = new Map<string, AttributeValue>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [name, value] = next;
    if (settled.has(name)) continue;
    settled.set(name, value);
    if (value === true) for (const assignment of macros.get(name) ?? []) pending.push(assignment);
  }
  return settled;
}

/** Takes each `.gitattributes` by its folder. Only the root's may define macros. */
export function compileAttributes(
  files: ReadonlyMap<string, AttributesFile>,
): (path: string) => Attributes {
  const macros: Macros = new Map(files.get('')?.macros);
  const descend = (outer: readonly Layer[], folder: string): readonly Layer[] => {
    const file = files.get(folder);
    return file ? [...outer, toLayer(folder, file, macros)] : outer;
  };
  const atRoot = descend([], '');
  const hasNested = files.size > atRoot.length;
  const layersIn = perFolder(atRoot, descend);
  return (path) => {
    const layers = hasNested ? layersIn(folderOf(path)) : atRoot;
    if (layers.every((layer) => layer(path).length === 0)) return NO_ATTRIBUTES;
    const assignments = layers.flatMap((layer) => layer(path));
    return settle(assignments, macros);
  };
}
