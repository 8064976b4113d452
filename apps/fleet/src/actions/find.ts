import { counted, type Host, terminalWidth } from '@codegenie/command-line';
import { ExitCode } from '@codegenie/errors';
import { FleetExit } from '@codegenie/fleet';
import {
  compileConditions,
  problemsOfList,
  search,
  type Conditions,
  type Problem,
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
  for (const finding of search(storeOf(fleet, request.store), fleet.repositories, query)) {
    problems.push(...finding.problems);
    gaps.push(...(finding.gaps ?? []));
    if (finding.match) printer.add(finding.repository, finding.match);
    if (finding.match) tally[finding.match.verdict] += 1;
    else if (finding.isLeftOut) tally.leftOut += 1;
    else if (finding.problems.length > 0 || finding.gaps) tally.unsure += 1;
  }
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
