import { ok } from '@codegenie/errors';
import { at, booleanOf, entriesOf, itemsOf, keysOf, oneOrMany } from '@codegenie/parsers';
import { textOf, textsOf, type Node } from '@codegenie/parsers';
import type { Scope } from '../model';
import { environmentsIn, type Environments } from './environments';
import { MANIFESTS } from './files';
import { scopeOfGroup } from './groups';
import { moduleRootsIn } from './module-roots';
import { namedFilesIn, type NamedFile } from './named-files';
import { canonicalName } from './names';
import { locate, type Listed, type Requirement } from './requirement';
import { keyedRequirement, requirementsIn, statedIn, tomlFormat } from './toml-requirements';
import type { Script, Stated } from './toml-requirements';

export type Tool = 'uv' | 'poetry' | 'pdm';

export type Pyproject = Environments & {
  /** False where the file only holds the settings of linters and the like. */
  readonly isProject: boolean;
  readonly isPackage: boolean;
  readonly name: string | null;
  readonly version: string | null;
  readonly description: string | null;
  readonly python: readonly Stated[];
  /** The package managers that it has settings for. */
  readonly tools: readonly Tool[];
  readonly requirements: readonly Listed[];
  readonly hasDynamicDependencies: boolean;
  readonly namedFiles: readonly NamedFile[];
  /** The names that come from a folder. A null path means a member of the workspace. */
  readonly sources: readonly { readonly name: string; readonly path: string | null }[];
  /** The names that the resolver was told to force or to leave out. */
  readonly overridden: readonly string[];
  /** The groups that Poetry installs only when asked. */
  readonly optionalGroups: readonly string[];
  /** The groups that uv installs unasked, with those that they include. */
  readonly defaultGroups: readonly string[];
  readonly workspace: { readonly members: string[]; readonly exclude: string[] } | null;
  readonly scripts: readonly Script[];
  readonly moduleRoots: readonly string[];
};

function listed(all: readonly Requirement[], scope: Scope, group: string | null = null): Listed[] {
  return all.map((requirement) => ({ ...requirement, scope, group }));
}

function grouped(table: Node | undefined, scopeOf: (group: string) => Scope): Listed[] {
  return entriesOf(table).flatMap(([group, list]) =>
    listed(requirementsIn(list), scopeOf(group), group),
  );
}

function poetryTable(table: Node | undefined, scope: Scope, group: string | null): Listed[] {
  return entriesOf(table)
    .filter(([name]) => name.toLowerCase() !== 'python')
    .flatMap(([name, constraints]) =>
      oneOrMany(constraints).map((node) => ({
        ...keyedRequirement(name, node),
        scope: scope === 'runtime' && booleanOf(at(node, 'optional')) ? 'optional' : scope,
        group,
      })),
    );
}

function poetryGroups(poetry: Node | undefined): Listed[] {
  return [
    ...poetryTable(at(poetry, 'dev-dependencies'), 'dev', 'dev'),
    ...entriesOf(at(poetry, 'group')).flatMap(([group, table]) =>
      poetryTable(
        at(table, 'dependencies'),
        group === 'main' ? 'runtime' : scopeOfGroup(group),
        group,
      ),
    ),
  ];
}

/** Beside `[project]`'s lists, Poetry's own table only says where their packages come from. */
function mainRequirements(project: Node | undefined, poetry: readonly Listed[]): Listed[] {
  const extras = grouped(at(project, 'optional-dependencies'), () => 'optional');
  const standard = at(project, 'dependencies');
  if (standard) return [...listed(requirementsIn(standard), 'runtime'), ...extras];
  return [...poetry.filter(({ scope }) => scope === 'runtime' || extras.length === 0), ...extras];
}

function uvSources(table: Node | undefined): Pyproject['sources'] {
  return entriesOf(table).flatMap(([written, sources]) =>
    oneOrMany(sources).flatMap((source) => {
      const location = textOf(at(source, 'path'));
      const path = location === undefined ? null : locate(location).path;
      const isLocal = path !== null || booleanOf(at(source, 'workspace'));
      return isLocal ? [{ name: canonicalName(written), path }] : [];
    }),
  );
}

function defaultGroupsOf(groups: Node | undefined, chosen: Node | undefined): string[] {
  if (textOf(chosen) === 'all') return [...keysOf(groups), 'dev'];
  const reached = new Set(chosen ? textsOf(chosen) : ['dev']);
  for (const group of reached)
    for (const item of itemsOf(at(groups, group)))
      reached.add(textOf(at(item, 'include-group')) ?? group);
  return [...reached];
}

function toolsOf(tool: Node | undefined): Tool[] {
  // `build` and `version` belong to PDM's build back end, which any installer can use.
  const usesPdm = keysOf(at(tool, 'pdm')).some((key) => key !== 'build' && key !== 'version');
  const all = ['poetry', 'uv', 'pdm'] as const;
  return all.filter((name) => (name === 'pdm' ? usesPdm : at(tool, name)));
}

function overriddenIn(uv: Node | undefined, pdm: Node | undefined): string[] {
  const lists = [
    at(uv, 'override-dependencies'),
    at(uv, 'exclude-dependencies'),
    at(pdm, 'resolution', 'excludes'),
  ];
  return [
    ...lists.flatMap(requirementsIn).map(({ name }) => name),
    ...keysOf(at(pdm, 'resolution', 'overrides')).map(canonicalName),
  ];
}

function pdmScripts(table: Node | undefined): Script[] {
  return entriesOf(table).flatMap(([name, node]) => {
    const command =
      textsOf(at(node, 'cmd') ?? at(node, 'shell') ?? at(node, 'call') ?? node).join(' ') ||
      textsOf(at(node, 'composite')).join(' && ');
    return name === '_' || !command ? [] : { name, command };
  });
}

function read(root: Node): Pyproject {
  const project = at(root, 'project');
  const groups = at(root, 'dependency-groups');
  const [poetry, uv, pdm] = ['poetry', 'uv', 'pdm'].map((name) => at(root, 'tool', name));
  const poetryMain = poetryTable(at(poetry, 'dependencies'), 'runtime', null);
  const workspace = at(uv, 'workspace');
  const requirements = [
    ...mainRequirements(project, poetryMain),
    ...grouped(groups, scopeOfGroup),
    ...poetryGroups(poetry),
    ...grouped(at(pdm, 'dev-dependencies'), () => 'dev'),
    ...listed(requirementsIn(at(uv, 'dev-dependencies')), 'dev', 'dev'),
  ];
  const switches = [at(poetry, 'package-mode'), at(uv, 'package'), at(pdm, 'distribution')];
  const canBuild = Boolean(at(root, 'build-system') ?? poetry);
  return {
    isProject: canBuild || Boolean(project ?? workspace) || requirements.length > 0,
    isPackage: switches.map(booleanOf).find((value) => value !== undefined) ?? canBuild,
    name: textOf(at(project, 'name') ?? at(poetry, 'name')) ?? null,
    version: textOf(at(project, 'version') ?? at(poetry, 'version')) ?? null,
    description: textOf(at(project, 'description') ?? at(poetry, 'description')) ?? null,
    python: [at(project, 'requires-python'), at(poetry, 'dependencies', 'python')].flatMap(
      statedIn,
    ),
    tools: toolsOf(at(root, 'tool')),
    requirements,
    hasDynamicDependencies: textsOf(at(project, 'dynamic')).some((field) =>
      field.endsWith('dependencies'),
    ),
    namedFiles: namedFilesIn(at(root, 'tool')),
    sources: [
      ...poetryMain.flatMap(({ name, path }) => (path === null ? [] : { name, path })),
      ...uvSources(at(uv, 'sources')),
    ],
    overridden: overriddenIn(uv, pdm),
    optionalGroups: keysOf(at(poetry, 'group')).filter((group) =>
      booleanOf(at(poetry, 'group', group, 'optional')),
    ),
    defaultGroups: defaultGroupsOf(groups, at(uv, 'default-groups')),
    workspace: workspace
      ? { members: textsOf(at(workspace, 'members')), exclude: textsOf(at(workspace, 'exclude')) }
      : null,
    scripts: pdmScripts(at(pdm, 'scripts')),
    moduleRoots: moduleRootsIn(at(root, 'tool')),
    ...environmentsIn(root),
  };
}

export const pyproject = tomlFormat('pyproject', MANIFESTS.pyproject, (root) => ok(read(root)));
