import { styleFor } from '@codegenie/command-line';
import { describeFacts } from '@codegenie/answers';
import { CodegenieError } from '@codegenie/errors';
import { summariesOf } from '@codegenie/gather';
import type { ProbeOutput } from '@codegenie/probe-contract';
import { renderOverview } from '../summary/render-summary';
import type { Asking } from './asking';

async function showOverview(asking: Asking): Promise<number> {
  const { outputs, executions, root, gitCommit, files } = await asking.know();
  const probes = summariesOf(outputs);
  const { stdout } = asking.host;
  const overview = { root, gitCommit, filesListed: files.length, probes, executions };
  const more = `\n"codegenie show <probe>" has the rest: ${Object.keys(probes).join(', ')}\n`;
  return asking.reply(
    { git_commit: gitCommit, probes },
    () => renderOverview(overview, styleFor(asking.host, stdout), stdout.columns || 100) + more,
  );
}

export async function findOutput(asking: Asking, probe: string): Promise<ProbeOutput> {
  const output = (await asking.know([probe])).outputs[probe];
  if (output) return output;
  throw new CodegenieError(
    'NOT_FOUND',
    `the ${probe} probe does not apply to this repository`,
    'check its scope and what it requires',
  );
}

export async function answerShow(asking: Asking, probe: string | undefined): Promise<number> {
  if (probe === undefined) return showOverview(asking);
  const output = await findOutput(asking, probe);
  const { confidence, warnings, errors, rawArtifacts: facts } = output;
  return asking.reply({ probe, confidence, warnings, errors, facts }, () => describeFacts(output));
}
