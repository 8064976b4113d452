// Whether a lock holds a transitive package that an override rules out. A wrong "out of sync" fails a
// strict run, so a form whose meaning differs between versions of a tool is not judged.
import { groupedBy } from '@codegenie/probe-kit';
import { isRange, satisfies } from '@codegenie/versions';
import type { Edge, Entry, LockGraph } from './lock-graph';
import type { Override } from './overrides';
import { lacksPnpmOverride } from './pnpm-overrides';
import type { JavaScriptProject } from './projects';
import { parseSpecifier, splitName } from './specifier';
import type { Workspace } from './workspaces';

type Overridable = NonNullable<LockGraph['overridable']>;
type Tool = Overridable['tool'];
type Use = Edge & {
  /** Undefined if it is installed under an alias, since the tools differ in which name they match. */
  readonly parent: string | undefined;
  readonly locked: Entry;
};

/** No real project has more, and each is tried against each use. */
const MOST_OF_ONE_NAME = 64;

/** How each tool writes an override that holds below every copy of one parent. */
const BELOW: Readonly<Record<Tool, (parent: string, key: string) => string>> = {
  npm: (parent, key) => `${parent} ${key}`,
  yarn: (parent, key) => `**/${parent}/${key}`,
  berry: (parent, key) => `${parent}/${key}`,
};

function surelyApplies(tool: Tool, { selector = '', range }: Override, use: Use): boolean {
  const { key, parent, locked } = use;
  if (selector === key) return true;
  if (parent !== undefined && selector === BELOW[tool](parent, key)) return true;
  if (tool === 'yarn') return selector === `**/${key}`;
  if (tool === 'berry') return selector === `${key}@${use.range ?? ''}`;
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

/** The dependencies of the third-party packages that these lead to. Each comes with the name that it is asked for by. */
function* usesFrom(
  starts: ReadonlyMap<number, string>,
  entries: readonly Entry[],
  overridable: Overridable,
): Generator<Use> {
  const reached = new Map(starts);
  for (const [index, askedAs] of reached) {
    const entry = entries[index];
    if (!entry || entry.folder !== undefined) continue;
    const parent = askedAs === entry.name ? askedAs : undefined;
    for (const edge of overridable.edgesOf(index)) {
      const locked = entries[edge.index];
      if (!reached.has(edge.index)) reached.set(edge.index, edge.key);
      if (locked && locked.folder === undefined) yield { ...edge, parent, locked };
    }
  }
}

/** npm follows only the first rule that fits a package, so one rule for a name can hide what another holds. */
function withoutHidden(uses: readonly Use[], overrides: Workspace['overrides']): Use[] {
  const enclosing = new Set<string>();
  const rivalled = new Set<string>();
  for (const { selector = '' } of [...overrides.values()].flat()) {
    selector.split(' ').forEach((key, depth, keys) => {
      const [name] = splitName(key);
      if (depth < keys.length - 1) enclosing.add(name);
      if (depth > 0 || key !== name) rivalled.add(name);
    });
  }
  return uses
    .filter(({ key }) => !enclosing.has(key))
    .map((use) => (rivalled.has(use.parent ?? '') ? { ...use, parent: undefined } : use));
}

/** Yarn 1 has one entry for all who ask the same. It leaves that as it is for a project, or for another parent. */
function withoutShared(uses: readonly Use[], direct: ReadonlyMap<number, string>): Use[] {
  const byEntry = groupedBy(uses, ({ index }) => String(index));
  return [...byEntry.values()].flatMap(([first, ...others]) => {
    if (direct.has(first.index)) return [];
    const isShared = others.some(({ parent }) => parent !== first.parent);
    return [first, ...others].map((use) => (isShared ? { ...use, parent: undefined } : use));
  });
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
  const direct = new Map(
    [...covered]
      // Many versions of npm lose the overrides on their way through a member.
      .filter(([folder]) => tool !== 'npm' || folder === '.')
      .flatMap(([folder, { written }]) =>
        [...written].flatMap(([key, one]) => {
          const found = graph.resolve(folder, one);
          return found ? [[found.index, key] as const] : [];
        }),
      ),
  );
  const section = tool === 'npm' ? 'overrides' : 'resolutions';
  let uses = [...usesFrom(direct, graph.entries, overridable)].filter(({ key }) =>
    overrides.has(key),
  );
  if (tool === 'npm') uses = withoutHidden(uses, overrides);
  if (tool === 'yarn') uses = withoutShared(uses, direct);
  for (const use of uses) {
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
