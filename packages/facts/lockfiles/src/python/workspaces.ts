import { compileGlobs } from '@codegenie/path-patterns';
import { relativeTo, upwardsFrom } from '../folders';
import type { Pyproject } from './pyproject';
import { canonicalName } from './names';

export interface Workspace {
  readonly path: string;
  /** The folders of its members, by name. */
  readonly members: ReadonlyMap<string, string>;
  /** The root's sources, which hold for every member. */
  readonly sources: ReadonlyMap<string, string | null>;
}

export function sourcesOf(facts: Pyproject | undefined): Map<string, string | null> {
  return new Map(facts?.sources.map(({ name, path }) => [name, path]));
}

function matcherOf(patterns: readonly string[]): (folder: string) => boolean {
  const all = patterns.map((pattern) => pattern.replace(/^\.\/|\/$/g, ''));
  const plain = new Set(all);
  const matches = compileGlobs(all.filter((one) => /[*?[]/.test(one)));
  return (folder) => plain.has(folder) || matches(folder);
}

/** The uv workspace of each member, by folder. A root is its own member. */
export function workspacesOf(pyprojects: ReadonlyMap<string, Pyproject>): Map<string, Workspace> {
  const roots = new Map(
    [...pyprojects].flatMap(([path, facts]) => {
      if (!facts.workspace) return [];
      const workspace = { path, members: new Map<string, string>(), sources: sourcesOf(facts) };
      const { members, exclude } = facts.workspace;
      return [[path, { workspace, lists: matcherOf(members), excludes: matcherOf(exclude) }]];
    }),
  );
  const workspaces = new Map<string, Workspace>();
  for (const [path, { name }] of pyprojects) {
    const root = upwardsFrom(path)
      .map((folder) => roots.get(folder))
      .find(Boolean);
    if (!root) continue;
    const relative = relativeTo(root.workspace.path, path);
    if (relative !== '.' && (!root.lists(relative) || root.excludes(relative))) continue;
    workspaces.set(path, root.workspace);
    if (name !== null) root.workspace.members.set(canonicalName(name), path);
  }
  return workspaces;
}
