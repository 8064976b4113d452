import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { mainOf } from '@codegenie/probes/facts';
import { ciChapter, containersChapter, deploymentChapter } from './delivery';
import { countDistinct, dependenciesChapter } from './dependencies';
import { gapsChapters } from './gaps';
import { languagesChapter, totalOf } from './languages';
import { markup } from './markup';
import { page } from './page';
import { projectsChapter } from './projects';
import { ownersChapter, warningsChapter } from './upkeep';
import type { Chapter } from './widgets';

export interface ReportOptions {
  readonly commit: string | null;
  /** By default the root project's name, or else the README's title. */
  readonly title?: string;
  /** The version of codegenie that the page names as its maker. */
  readonly toolVersion: string;
}

/** Never the folder's name, which differs from one clone to the next. */
function titleOf(knowledge: Knowledge): string {
  const { projects } = factsOf(knowledge, 'build_system');
  const { documents } = factsOf(knowledge, 'docs');
  return (
    projects.find(({ path, name }) => path === '.' && name !== null)?.name ||
    documents.find(({ kind, file }) => kind === 'readme' && !file.includes('/'))?.title ||
    'Repository report'
  );
}

function headlineFacts(knowledge: Knowledge): Record<string, number> {
  const { languages } = factsOf(knowledge, 'language_detection');
  return {
    'Source files': totalOf(languages, 'files'),
    Lines: totalOf(languages, 'lines'),
    Projects: mainOf(factsOf(knowledge, 'build_system').projects).length,
    Packages: countDistinct(mainOf(factsOf(knowledge, 'dependencies').packages)),
    'CI jobs': mainOf(factsOf(knowledge, 'ci').pipelines).flatMap(({ jobs }) => jobs).length,
    Dockerfiles: mainOf(factsOf(knowledge, 'containers').dockerfiles).length,
  };
}

function chaptersOf(knowledge: Knowledge): Chapter[] {
  return [
    ...gapsChapters(knowledge),
    languagesChapter(factsOf(knowledge, 'language_detection')),
    projectsChapter(factsOf(knowledge, 'build_system')),
    dependenciesChapter(factsOf(knowledge, 'dependencies')),
    ciChapter(factsOf(knowledge, 'ci')),
    containersChapter(factsOf(knowledge, 'containers')),
    deploymentChapter(factsOf(knowledge, 'deployment')),
    ownersChapter(factsOf(knowledge, 'ownership')),
    warningsChapter(knowledge),
  ];
}

export function report(knowledge: Knowledge, options: ReportOptions): string {
  const { commit, toolVersion } = options;
  return page({
    title: options.title || titleOf(knowledge),
    subtitle: commit !== null && markup`The work tree at <code>${commit.slice(0, 12)}</code>`,
    facts: headlineFacts(knowledge),
    chapters: chaptersOf(knowledge),
    footnote:
      'Counts of projects, packages and pipelines leave out examples, fixtures and vendored code.',
    toolVersion,
  });
}
