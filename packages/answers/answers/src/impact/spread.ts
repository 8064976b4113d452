// The tests that a change reaches where no use can be followed: by its folder, or by its project.
import { foldersAbove, projectFinder, reachable, type Project } from '@codegenie/answer-kit';
import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import type { Spread } from './blind-spots';

type TestFile = BuiltInFacts['test_inventory']['files'][number];

export interface Spreading {
  readonly projects: ReadonlySet<string>;
  /** Each test, with the file that it is listed for. */
  readonly tests: ReadonlyMap<string, string>;
}

export function spreadFrom(
  spreads: ReadonlyMap<string, Spread>,
  projects: readonly Project[],
  tests: readonly TestFile[],
): Spreading {
  const projectsOf = projectFinder(projects);
  const users = groupedBy(
    projects.flatMap(({ path, depends_on: used }) => used.map((to) => ({ path, to }))),
    ({ to }) => to,
  );
  const withTests = new Set(tests.flatMap(({ file }) => foldersAbove(file)));
  const byProject = new Map<string, string>();
  const byFolder = new Map<string, string>();
  for (const [file, spread] of spreads) {
    const own = projectsOf(file)[0]?.path ?? '.';
    if (spread === 'folder') byFolder.set(posix.dirname(file), file);
    if (spread === 'nearby_tests' || spread === 'runner')
      byFolder.set(foldersAbove(file).find((folder) => withTests.has(folder)) ?? '', file);
    if (
      (spread !== 'project' && spread !== 'folder' && spread !== 'untraced') ||
      byProject.has(own)
    )
      continue;
    for (const path of reachable([own], (from) => users.get(from)?.map((edge) => edge.path) ?? []))
      if (!byProject.has(path)) byProject.set(path, file);
  }
  const found = tests.flatMap(({ file, project }) => {
    const cause =
      foldersAbove(file)
        .map((folder) => byFolder.get(folder))
        .find(Boolean) ?? byProject.get(project ?? '.');
    return cause === undefined ? [] : [[file, cause] as const];
  });
  return { projects: new Set(byProject.keys()), tests: new Map(found) };
}
