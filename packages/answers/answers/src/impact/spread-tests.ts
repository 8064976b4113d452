// The tests that a change reaches where no use can be followed: by its folder, or by its project.
import { factsOf, foldersAbove, isWithin, type Knowledge } from '@codegenie/answer-kit';
import type { BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import type { Spread } from './blind-spots';
import { dependentProjectsFinder } from './dependent-projects';
import { buildFolderOf, isOfWebsite } from './file-kinds';

type TestFile = BuiltInFacts['test_inventory']['files'][number];

export interface Spreading {
  readonly projects: ReadonlySet<string>;
  /** Each test, with the file that it is listed for. */
  readonly tests: ReadonlyMap<string, string>;
}

const TO_DEPENDENTS: readonly Spread[] = ['project', 'folder', 'untraced'];

/** A function from a file to the nearest folder above it that holds one of these tests. */
function nearestAmong(tests: readonly TestFile[]): (file: string) => string {
  const withTests = new Set(tests.flatMap(({ file }) => foldersAbove(file)));
  return (file) => foldersAbove(file).find((folder) => withTests.has(folder)) ?? '';
}

export function spreadFrom(
  spreads: ReadonlyMap<string, Spread>,
  knowledge: Knowledge,
  projectOf: (file: string) => string,
): Spreading {
  const tests = factsOf(knowledge, 'test_inventory').files;
  const dependentsOf = dependentProjectsFinder(knowledge);
  const nearest = nearestAmong(tests);
  const byProject = new Map<string, string>();
  const byManifest = new Map<string, string>();
  const byFolder = new Map<string, string>();
  const paths = factsOf(knowledge, 'build_system').projects.map(({ path }) => path);
  const done = new Set<string>();
  for (const [file, spread] of spreads) {
    const own = projectOf(file);
    if (spread === 'folder' || spread === 'heir') byFolder.set(posix.dirname(file), file);
    if (spread === 'nearby_tests' || (spread === 'runner' && isWithin(own, nearest(file))))
      byFolder.set(nearest(file), file);
    if (spread === 'binding')
      byFolder.set(nearestAmong(tests.filter((one) => !one.file.endsWith('.rs')))(file), file);
    if (spread === 'dependent') byManifest.set(own, file);
    if (spread === 'build_logic') byFolder.set(buildFolderOf(file) ?? '.', file);
    // What lies in a workspace and in none of its members may be for any of them.
    const isShared = spread !== 'untraced' && !isOfWebsite(file);
    const start = isShared ? `${own}/**` : own;
    if (!TO_DEPENDENTS.includes(spread) || done.has(start)) continue;
    done.add(start);
    const members = isShared ? paths.filter((path) => isWithin(own, path)) : [];
    for (const path of dependentsOf([own, ...members]))
      if (!byProject.has(path)) byProject.set(path, file);
  }
  const found = tests.flatMap(({ file, project }) => {
    const cause =
      foldersAbove(file)
        .map((folder) => byFolder.get(folder))
        .find(Boolean) ??
      byProject.get(project ?? '.') ??
      byManifest.get(project ?? '.');
    return cause === undefined ? [] : [[file, cause] as const];
  });
  return { projects: new Set(byProject.keys()), tests: new Map(found) };
}
