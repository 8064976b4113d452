import { describeGaps, gapsFor } from '@codegenie/answer-kit';
import { styleFor } from '@codegenie/command-line';
import { summariesOf } from '@codegenie/gather';
import { renderOverview } from '../summary/render-summary';
import { textOf, type Asking } from './asking';

/** `show` without a probe: the screen that `gather` prints, with nothing published. */
export async function printOverview(asking: Asking): Promise<number> {
  const knowledge = await asking.repository.know([]);
  const { outputs, executions, root, gitCommit, files } = knowledge;
  const gaps = gapsFor(knowledge, {});
  const probes = summariesOf(outputs);
  const { stdout } = asking.host;
  const style = styleFor(asking.host, stdout);
  // The gaps follow in full, so they need no headline.
  const { gaps: _headline, ...others } = probes;
  const overview = { root, gitCommit, filesListed: files.length, probes: others, executions };
  const notKnown = gaps.length > 0 ? `\n${textOf(describeGaps(gaps), style)}` : '';
  const more = `\n"codegenie show <probe>" has the rest: ${Object.keys(probes).join(', ')}\n`;
  return asking.reply(
    { git_commit: gitCommit, probes, gaps },
    () => renderOverview(overview, style, stdout.columns || 100) + notKnown + more,
  );
}
