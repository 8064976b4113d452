import { styleFor } from '@codegenie/command-line';
import { summariesOf } from '@codegenie/gather';
import { renderOverview } from '../summary/render-summary';
import type { Asking } from './asking';

/** `show` without a probe: the screen that `gather` prints, with nothing published. */
export async function printOverview(asking: Asking): Promise<number> {
  const { outputs, executions, root, gitCommit, files } = await asking.repository.know([]);
  const probes = summariesOf(outputs);
  const { stdout } = asking.host;
  const overview = { root, gitCommit, filesListed: files.length, probes, executions };
  const more = `\n"codegenie show <probe>" has the rest: ${Object.keys(probes).join(', ')}\n`;
  return asking.reply(
    { git_commit: gitCommit, probes },
    () => renderOverview(overview, styleFor(asking.host, stdout), stdout.columns || 100) + more,
  );
}
