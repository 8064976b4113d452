// `show` without a probe: the screen that `gather` prints, with nothing published.
import { gapsFor, type Gap, type Knowledge } from '@codegenie/answer-kit';
import type { Repository } from '@codegenie/answers/repository';
import type { Style } from '@codegenie/command-line';
import { summariesOf } from '@codegenie/gather';
import { ecosystemsOfFile, type BuiltInFacts } from '@codegenie/probes/facts';
import { basename } from 'node:path';
import { renderOverview } from '../summary/render-summary';

interface Overview {
  /** What `--json` prints. */
  readonly result: {
    readonly git_commit: string | null;
    readonly probes: ReturnType<typeof summariesOf>;
    readonly gaps: readonly Gap[];
  };
  /** Without the gaps. */
  readonly render: (style: Style, columns: number) => string;
}

/** Seen alone, a member of a workspace has no lock, and the commands of another package manager. */
function isMember({ outputs }: Knowledge, gaps: readonly Gap[]): boolean {
  const { projects = [] } = (outputs.build_system?.rawArtifacts ?? {}) as Partial<
    BuiltInFacts['build_system']
  >;
  const above = gaps
    .filter(({ kind, hides }) => kind === 'sub_folder' && hides.includes('projects'))
    .flatMap(({ file }) => ecosystemsOfFile(basename(file)));
  // A Go module is whole by itself.
  return projects.some(
    ({ path, ecosystem }) => path === '.' && ecosystem !== 'golang' && above.includes(ecosystem),
  );
}

/** `isBelow` says that the user stands above this folder, where advice about `-C` would mislead. */
export async function overviewOf(repository: Repository, isBelow = false): Promise<Overview> {
  const knowledge = await repository.know([]);
  const { outputs, executions, root, gitCommit, files } = knowledge;
  const found = gapsFor(knowledge, {});
  const isPart = isBelow && isMember(knowledge, found);
  const { build_system: _build, dependencies: _packages, ...ofItsOwn } = outputs;
  const probes = summariesOf(isPart ? ofItsOwn : outputs);
  // The gaps are given in full, so they need no headline.
  const { gaps: _headline, ...others } = probes;
  const remedy = 'give its path to "codegenie brief --for"';
  const gaps = found
    .filter(({ kind }) => !isPart || kind !== 'no_lock')
    .map((gap) => (isBelow && gap.kind === 'sub_folder' ? { ...gap, remedy } : gap));
  const overview = { root, gitCommit, filesListed: files.length, probes: others, executions };
  return {
    result: { git_commit: gitCommit, probes, gaps },
    render: (style, columns) => renderOverview(overview, style, columns),
  };
}
