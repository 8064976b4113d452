import { counted, type Host, terminalWidth } from '@codegenie/command-line';
import { ExitCode } from '@codegenie/errors';
import { FleetExit, type Fleet } from '@codegenie/fleet';
import {
  compileConditions,
  problemsOfList,
  search,
  type Conditions,
  type Finding,
  type Problem,
  type Query,
} from '@codegenie/inventory';
import type { FleetFlags } from '../commands/base';
import type { Format } from '../commands/find';
import { PRINTERS } from '../output/matches';
import { warnOf } from '../output/problems';
import { openFleet, storeOf } from './open';

export interface FindRequest {
  readonly conditions: Conditions;
  readonly format: Format;
  readonly failOnMatch: boolean;
  readonly strict: boolean;
  readonly store?: string;
  readonly advisories?: string;
}

/** Only a `vuln` condition loads what judges advisories. */
async function eachFinding(
  host: Host,
  fleet: Fleet,
  query: Query,
  request: FindRequest,
  take: (finding: Finding) => void,
): Promise<void> {
  const store = storeOf(fleet, request.store);
  if (!query.terms.some(({ kind }) => kind === 'vuln')) {
    for (const finding of search(store, fleet.repositories, query)) take(finding);
    return;
  }
  const { searchWithAdvisories, withAdvisories } = await import('@codegenie/inventory/vulns');
  const { advisoriesOf, warnIfOld } = await import('./advisories');
  await withAdvisories(query, advisoriesOf(fleet, request.advisories), async (advised) => {
    warnIfOld(host, advised);
    for await (const finding of searchWithAdvisories(store, fleet.repositories, advised))
      take(finding);
  });
}

export async function runFind(
  host: Host,
  flags: FleetFlags,
  request: FindRequest,
): Promise<number> {
  const query = compileConditions(request.conditions);
  const fleet = await openFleet(host, flags);
  const printer = PRINTERS[request.format](
    (text) => void host.stdout.write(text),
    terminalWidth(host.stdout),
  );
  const problems = problemsOfList(fleet);
  const gaps: Problem[] = [];
  const tally = { yes: 0, possible: 0, leftOut: 0, unsure: 0 };
  // A pipe may well bring nothing, but an emptied file must not pass for "no match".
  if (fleet.repositories.length === 0 && flags.repos !== '-')
    problems.push({ target: fleet.listPath, reason: 'it lists no repository' });
  await eachFinding(host, fleet, query, request, (finding) => {
    problems.push(...finding.problems);
    gaps.push(...(finding.gaps ?? []));
    if (finding.match) printer.add(finding.repository, finding.match);
    if (finding.match) tally[finding.match.verdict] += 1;
    else if (finding.isLeftOut) tally.leftOut += 1;
    else if (finding.problems.length > 0 || finding.gaps) tally.unsure += 1;
  });
  printer.end();
  warnOf(host, [...problems, ...gaps]);
  if (request.format === 'table') {
    const parts = [
      `${tally.yes} of ${counted(fleet.repositories.length, 'repository', 'repositories')} matched`,
      tally.possible > 0 && `${tally.possible} possibly`,
      tally.leftOut > 0 && `${tally.leftOut} left out as only possible`,
      tally.unsure > 0 && `${tally.unsure} could not be judged`,
    ];
    host.stderr.write(`${parts.filter(Boolean).join(', ')}\n`);
  }
  if (request.failOnMatch && tally.yes + tally.possible > 0) return FleetExit.Attention;
  if (problems.length > 0) return FleetExit.Skipped;
  return request.strict && gaps.length > 0 ? ExitCode.Findings : FleetExit.Clean;
}
