import { factsOf, identityOf, type Knowledge } from '@codegenie/answer-kit';
import { explorerPage, type ReportData, type Vulnerabilities } from '@codegenie/explorer';
import { mainOf, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { deployedOf } from './deployed';
import { doubtsOf, reportGaps } from './gaps';
import { withImportedUses } from './links';
import { REPORT_NEEDS } from './needs';
import { packagesOf } from './packages';
import { pinOf, projectsOf } from './projects';

export interface ReportOptions {
  readonly commit: string | null;
  /** By default the project's name, from its manifest or its README. */
  readonly title?: string;
  /** The version of codegenie that the page names as its maker. */
  readonly toolVersion: string;
  /** Without these, the page says that they are not known. */
  readonly vulnerabilities?: Vulnerabilities;
  /** Tells the product's files from tests. With it and `code_map`, imports also link projects. */
  readonly isProduct?: (file: string) => boolean;
}

function pipelinesOf(knowledge: Knowledge): ReportData['pipelines'] {
  return mainOf(factsOf(knowledge, 'ci').pipelines).map(
    ({ name, provider, triggers, jobs, file }) => ({
      name: name ?? posix.basename(file),
      provider: provider.replace('_', ' '),
      triggers,
      jobs: jobs.map((job) => ({
        name: job.name,
        line: job.line,
        commands: job.commands,
        uses: job.uses,
      })),
      file,
    }),
  );
}

function dataOf(knowledge: Knowledge, options: ReportOptions): ReportData {
  const { name: own, purpose } = identityOf(knowledge);
  // Never the folder's name, which differs from one clone to the next.
  const name = options.title || own || 'Repository report';
  const { runtimes, runtime_conflicts: conflicts } = factsOf(knowledge, 'build_system');
  const { owners, rules } = factsOf(knowledge, 'ownership');
  const projects = projectsOf(knowledge, own ?? 'The root');
  const gaps = reportGaps(knowledge);
  const { languages } = factsOf(knowledge, 'language_detection');
  return {
    page: 'report',
    name,
    purpose,
    commit: options.commit,
    languages: sortedBy(languages, (one) => [-one.bytes, one.name]),
    projects:
      options.isProduct && knowledge.outputs.code_map
        ? withImportedUses(projects, knowledge, options.isProduct)
        : projects,
    ...packagesOf(knowledge),
    locks: mainOf(factsOf(knowledge, 'dependencies').lockfiles).map(
      ({ file, format, packages, in_sync: isInSync }) => ({ file, format, packages, isInSync }),
    ),
    runtimes: mainOf(runtimes).map(pinOf),
    conflicts: conflicts.map(({ project, pins, name: runtime }) => ({
      project,
      pins: pins.map((pin) => ({ name: runtime, ...pin })),
    })),
    pipelines: pipelinesOf(knowledge),
    deployed: deployedOf(
      knowledge,
      projects.filter(({ role }) => role === 'main'),
    ),
    owners: sortedBy(owners, ({ files }) => [-files]),
    rules,
    vulnerabilities: options.vulnerabilities ?? {
      flaws: [],
      checked: [],
      doubts: [],
      warnings: [],
    },
    doubts: doubtsOf(gaps),
    hidden: sortedOnce(gaps.flatMap(({ hides }) => hides)),
    warnings: REPORT_NEEDS.flatMap((probe) => knowledge.outputs[probe]?.warnings ?? []).map(
      ({ message, file, line }) => ({ message, file, line }),
    ),
  };
}

/** With `code_map` among the facts, the page also has each package's importers. */
export function report(knowledge: Knowledge, options: ReportOptions): string {
  return explorerPage(dataOf(knowledge, options), options.toolVersion);
}
