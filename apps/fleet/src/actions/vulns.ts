import { openAdvisories } from '@codegenie/advisories';
import { failureOf, THRESHOLDS } from '@codegenie/answers/vulns';
import { printJson, terminalWidth, type Host } from '@codegenie/command-line';
import { CodegenieError, ExitCode } from '@codegenie/errors';
import { FleetExit } from '@codegenie/fleet';
import { compileConditions, problemsOfList } from '@codegenie/inventory';
import { fleetVulns, type FleetVulns } from '@codegenie/inventory/vulns';
import type { FleetFlags } from '../commands/base';
import { describeVulns, warningsOf } from '../output/vulns';
import { advisoriesOf } from './advisories';
import { openFleet, storeOf } from './open';

export interface VulnsRequest {
  readonly id?: string;
  readonly all: boolean;
  readonly showIgnored: boolean;
  readonly failOn?: string;
  readonly strict: boolean;
  readonly json: boolean;
  readonly store?: string;
  readonly advisories?: string;
}

function thresholdOf(written: string | undefined): (typeof THRESHOLDS)[number] | undefined {
  const threshold = THRESHOLDS.find((one) => one === written?.toLowerCase());
  if (threshold !== undefined || written === undefined) return threshold;
  throw new CodegenieError(
    'BAD_USAGE',
    `--fail-on is "${written}"`,
    'use low, medium, high or critical',
  );
}

async function answerFor(
  host: Host,
  flags: FleetFlags,
  { id, all, showIgnored, store, advisories: named }: VulnsRequest,
): Promise<FleetVulns> {
  // It refuses what is no id.
  if (id !== undefined) compileConditions({ vuln: id });
  const fleet = await openFleet(host, flags);
  const ofList = problemsOfList(fleet);
  // A pipe may well bring nothing, but an emptied file must not pass for a clean fleet.
  if (fleet.repositories.length === 0 && flags.repos !== '-')
    ofList.push({ target: fleet.listPath, reason: 'it lists no repository' });
  const advisories = openAdvisories(advisoriesOf(fleet, named));
  try {
    const options = { id, all, showIgnored, folder: named };
    const answer = await fleetVulns(storeOf(fleet, store), fleet.repositories, advisories, options);
    const verdict = answer.verdict === 'no' && ofList.length > 0 ? 'not_known' : answer.verdict;
    return { ...answer, verdict, problems: [...ofList, ...answer.problems] };
  } finally {
    advisories?.close();
  }
}

export async function runVulns(
  host: Host,
  flags: FleetFlags,
  request: VulnsRequest,
): Promise<number> {
  const threshold = thresholdOf(request.failOn);
  const answer = await answerFor(host, flags, request);
  host.stderr.write(warningsOf(answer));
  if (request.json) printJson(host.stdout, { format_version: 1, ...answer });
  else host.stdout.write(describeVulns(answer, request, terminalWidth(host.stdout)));
  const failure = threshold && failureOf(answer, threshold);
  if (failure) {
    host.stderr.write(`--fail-on ${threshold} failed: ${failure}\n`);
    return ExitCode.Findings;
  }
  const isUnjudged = answer.gaps.some(({ repository }) => repository === null);
  if (answer.problems.length > 0 || isUnjudged) return FleetExit.Skipped;
  return request.strict && answer.gaps.length > 0 ? ExitCode.Findings : FleetExit.Clean;
}
