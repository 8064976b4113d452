// `show` without a probe: the screen that `gather` prints, with nothing published.
import { gapsFor, type Gap } from '@codegenie/answer-kit';
import type { Repository } from '@codegenie/answers/repository';
import type { Style } from '@codegenie/command-line';
import { summariesOf } from '@codegenie/gather';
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

export async function overviewOf(repository: Repository): Promise<Overview> {
  const knowledge = await repository.know([]);
  const { outputs, executions, root, gitCommit, files } = knowledge;
  const probes = summariesOf(outputs);
  // The gaps are given in full, so they need no headline.
  const { gaps: _headline, ...others } = probes;
  const overview = { root, gitCommit, filesListed: files.length, probes: others, executions };
  return {
    result: { git_commit: gitCommit, probes, gaps: gapsFor(knowledge, {}) },
    render: (style, columns) => renderOverview(overview, style, columns),
  };
}
