// How a change spreads from each file, where no use can be followed. `spread-tests.ts` gives the tests.
import type { Knowledge } from '@codegenie/answer-kit';
import type { Spread } from './blind-spots';
import { silentDependents } from './dependent-projects';
import type { Evidence } from './evidence';
import { buildFolderOf, isProse, isRunnerConfig, isSettings, isTestData } from './file-kinds';
import { inheritingSettings } from './inheriting';
import { spreadsOfLoaded } from './loaded';
import type { Graph, Known } from './reach';

/** What the walks found. */
export interface Walked {
  readonly known: Known;
  readonly graph: Graph;
  /** Without the manifests and locks whose changes are known package by package. */
  readonly changed: readonly string[];
  /** All that the walks came to. */
  readonly touched: readonly string[];
  /** The projects whose code the change is seen to reach. */
  readonly projects: ReadonlySet<string>;
  /** Whether a test was listed that may well cover any file of this project, as an end-to-end test does. */
  readonly hasBroadTest: (project: string) => boolean;
  readonly isCode: (file: string) => boolean;
}

/** For a file that has changed. */
export function spreadOf(file: string, known: Known): Spread {
  if (buildFolderOf(file) !== undefined && !isProse(file, known.parsed)) return 'build_logic';
  const isConfig = isRunnerConfig(file) || (isSettings(file) && !known.imported.has(file));
  if (known.settings.has(file) || (isConfig && !known.tests.has(file))) return 'folder';
  if (known.parsed.has(file) && !file.includes('__mocks__/')) return 'nowhere';
  if (isTestData(file)) return 'nearby_tests';
  return known.imported.has(file) || isProse(file, known.parsed) ? 'nowhere' : 'project';
}

export function spreadsOf(
  knowledge: Knowledge,
  walked: Walked,
  { read }: Evidence,
): Map<string, Spread> {
  const { known, graph, changed, projects, isCode } = walked;
  const { projectOf } = known;
  const spreads = spreadsOfLoaded(knowledge, walked, read);
  const configs = [...spreads].flatMap(([file, spread]) => (spread === 'runner' ? file : []));
  const isCovered = (project: string): boolean =>
    walked.hasBroadTest(project) || configs.some((file) => projectOf(file) === project);
  const isUntraced = (file: string): boolean =>
    isCode(file) &&
    knowledge.roleOf?.(file) !== 'example' &&
    !graph.leadsToTest(file) &&
    !isCovered(projectOf(file));
  const suggest = (file: string, spread: Spread): void =>
    void spreads.set(file, spreads.get(file) ?? spread);

  for (const file of changed) {
    const spread = spreadOf(file, known);
    if (spread !== 'nowhere') spreads.set(file, spread);
    else if (isUntraced(file)) suggest(file, 'untraced');
  }
  for (const heir of read ? inheritingSettings(knowledge, changed, read) : [])
    suggest(heir, 'heir');
  for (const manifest of silentDependents(knowledge, projects, known.imports, projectOf))
    suggest(manifest, 'dependent');
  return spreads;
}
