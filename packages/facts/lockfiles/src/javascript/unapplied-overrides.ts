// Whether a lock holds a transitive package that an override rules out. A wrong "out of sync" fails a
// strict run, so a form whose meaning differs between versions of a tool is not judged.
import { isRange, satisfies } from '@codegenie/versions';
import type { Edge, Entry, LockGraph } from './lock-graph';
import type { Override } from './overrides';
import { lacksPnpmOverride } from './pnpm-overrides';
import type { JavaScriptProject } from './projects';
import { parseSpecifier } from './specifier';
import type { Workspace } from './workspaces';

type Overridable = NonNullable<LockGraph['overridable']>;
type Tool = Overridable['tool'];
type Use = Edge & { readonly parent: string; readonly locked: Entry };

/** No real project has more, and each is tried against each use. */
const MOST_OF_ONE_NAME = 64;

function surelyApplies(tool: Tool, { selector = '', range }: Override, use: Use): boolean {
  const { key, parent, locked } = use;
  if (selector === key) return true;
  if (tool === 'yarn') return [`**/${key}`, `**/${parent}/${key}`].includes(selector);
  if (tool === 'berry') return [`${parent}/${key}`, `${key}@${use.range ?? ''}`].includes(selector);
  if (selector === `${parent} ${key}`) return true;
  // npm wants the two ranges to overlap, as they do if the locked version is in both.
  return (
    range !== undefined &&
    selector === `${key}@${range}` &&
    satisfies('npm', locked.version, range) === true
  );
}

function rulesOut({ specifier }: Override, { key, locked }: Use): boolean {
  const asked = parseSpecifier(key, specifier);
  // To npm these allow a prerelease too.
  if (asked.kind !== 'package' || ['', '*'].includes(asked.range)) return false;
  return isRange('npm', asked.range) && satisfies('npm', locked.version, asked.range) === false;
}

/** The dependencies of the third-party packages that these lead to. */
function* usesFrom(
  starts: ReadonlySet<number>,
  entries: readonly Entry[],
  overridable: Overridable,
): Generator<Use> {
  const reached = new Set(starts);
  for (const index of reached) {
    const entry = entries[index];
    if (!entry || entry.folder !== undefined) continue;
    for (const edge of overridable.edgesOf(index)) {
      const locked = entries[edge.index];
      reached.add(edge.index);
      if (locked && locked.folder === undefined) yield { ...edge, parent: entry.name, locked };
    }
  }
}

/** `covered` has the lock's projects, by their folder as it sees them. */
export function lacksOverride(
  graph: LockGraph,
  { manager, overrides }: Workspace,
  covered: ReadonlyMap<string, JavaScriptProject>,
): boolean {
  // Only the root of a workspace may override.
  if (overrides.size === 0 || covered.get('.')?.workspace) return false;
  if (graph.overrides)
    return manager.name === 'pnpm' && lacksPnpmOverride(graph.overrides, manager, overrides);
  const { overridable } = graph;
  if (overridable?.tool !== (manager.isBerry ? 'berry' : manager.name)) return false;
  const { tool } = overridable;
  const direct = new Set(
    [...covered]
      // Many versions of npm lose the overrides on their way through a member.
      .filter(([folder]) => tool !== 'npm' || folder === '.')
      .flatMap(([folder, { written }]) =>
        [...written.values()].flatMap((one) => graph.resolve(folder, one)?.index ?? []),
      ),
  );
  const section = tool === 'npm' ? 'overrides' : 'resolutions';
  for (const use of usesFrom(direct, graph.entries, overridable)) {
    // Yarn 1 leaves a project's own dependency as it is, and has one entry for all who ask the same.
    if (tool === 'yarn' && direct.has(use.index)) continue;
    const named = overrides.get(use.key) ?? [];
    if (named.length > MOST_OF_ONE_NAME) continue;
    const rivals = named.filter((one) => one.section === section);
    // Whichever of them wins, the version has to be wrong.
    if (
      rivals.some((one) => surelyApplies(tool, one, use)) &&
      rivals.every((one) => rulesOut(one, use))
    )
      return true;
  }
  return false;
}
