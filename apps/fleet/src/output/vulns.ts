// The fleet's findings on one screen: a row for each upgrade, and under it as many of its places as fit.
import { actionOf, gravityOf, idsOf, upgradesFor } from '@codegenie/answers/vulns';
import { alignColumns, counted, inert } from '@codegenie/command-line';
import type { FleetFinding, FleetVulns } from '@codegenie/inventory/vulns';

const SCREEN_ROWS = 16;
const LEAST_ROWS = 2;

type Upgrade = readonly [FleetFinding, ...FleetFinding[]];

interface Asked {
  readonly id?: string;
  readonly showIgnored: boolean;
}

function repositories(count: number): string {
  return counted(count, 'repository', 'repositories');
}

function countOf(findings: readonly FleetFinding[]): number {
  return new Set(findings.map(({ repository }) => repository)).size;
}

/** The worst finding of each repository, or with `isByFile`, of each of its files. */
function placesOf(upgrade: Upgrade, isByFile: boolean): FleetFinding[] {
  const places = new Map<string, FleetFinding>();
  for (const one of upgrade) {
    const key = isByFile ? `${one.repository}\0${one.file}:${one.line}` : one.repository;
    if (!places.has(key)) places.set(key, one);
  }
  return [...places.values()];
}

function rowsOf(upgrade: Upgrade, places: readonly FleetFinding[], most: number): string[][] {
  const shown = places.slice(0, most);
  const rest = places.length - shown.length;
  const under = shown.map(({ repository, file, line, role, reach, exception }, index) => {
    const more = rest > 0 && index === shown.length - 1 ? ` and ${rest} more` : '';
    const notes = [reach === 'unknown' ? 'reach unknown' : reach, role, exception ? 'ignored' : []];
    const said = notes.flat().filter((note) => note !== 'main');
    return ['', `- ${repository}${more}`, `${file}:${line} (${said.join(', ')})`];
  });
  return [[gravityOf(upgrade[0]), actionOf(upgrade), idsOf(upgrade)], ...under];
}

/** Every upgrade that fits gets one place, and the rows that are left over go to further places. */
function tableOf(findings: readonly FleetFinding[], room: number): string[][] {
  // The groups hold the findings that were given.
  const upgrades = upgradesFor(findings) as Upgrade[];
  const shown = upgrades
    .slice(0, room / 2)
    .map((upgrade) => ({ upgrade, places: placesOf(upgrade, room === Infinity) }));
  const rowsWith = (most: number): number =>
    shown.reduce((sum, { places }) => sum + 1 + Math.min(most, places.length), 0);
  let most = room;
  while (rowsWith(most) > room) most -= 1;
  const rest = upgrades.length - shown.length;
  return [
    ...shown.flatMap(({ upgrade, places }) => rowsOf(upgrade, places, most)),
    ...(rest > 0 ? [[`and ${counted(rest, 'more upgrade')} (--json lists them)`]] : []),
  ];
}

function headlineOf(answer: FleetVulns, { id }: Asked): string {
  const { verdict, findings, advisory } = answer;
  const all = repositories(answer.repositories.length);
  const affected = answer.repositories.filter((one) => one.verdict === 'yes').length;
  const lack = answer.gaps.find(({ repository }) => repository === null);
  if (lack) return `Not known: ${lack.message}; to settle it, ${lack.remedy}`;
  if (id === undefined && findings.length > 0)
    return `${counted(findings.length, 'finding')} in ${countOf(findings)} of ${all}`;
  const flaw = id ?? 'a known vulnerability';
  if (verdict === 'yes') return `Yes: ${flaw} affects ${affected} of ${all}`;
  if (verdict === 'not_known') return `Not known: whether ${flaw} affects any of ${all}`;
  if (advisory?.withdrawn) return `No: ${flaw} was withdrawn`;
  return id === undefined ? `No finding in ${all}` : `No: ${id} affects none of ${all}`;
}

function footnotesOf(answer: FleetVulns, { showIgnored }: Asked): string[] {
  const { ignored, in_other_roles: others, gaps, problems } = answer;
  const doubted = new Set([
    ...gaps.map((gap) => gap.repository),
    ...problems.map((one) => one.target),
  ]);
  const unsure = answer.repositories.filter(({ name }) => doubted.has(name)).length;
  const how = showIgnored ? 'and shown anyway' : '(--show-ignored shows them)';
  return [
    ignored.length > 0
      ? `${ignored.length} ignored by exceptions in ${repositories(countOf(ignored))} ${how}.`
      : [],
    others > 0 ? `${others} more in examples, fixtures and vendored code (--all shows them).` : [],
    unsure > 0 ? `${repositories(unsure)} could not be fully judged (stderr says why).` : [],
  ].flat();
}

/** One flaw's places are the answer, so they are all listed. */
export function describeVulns(answer: FleetVulns, asked: Asked, width?: number): string {
  const room = asked.id === undefined ? SCREEN_ROWS : Infinity;
  const certain = tableOf(
    answer.findings,
    answer.possible.length > 0 ? room - 2 * LEAST_ROWS : room,
  );
  const possible = tableOf(answer.possible, Math.max(LEAST_ROWS, room - certain.length - 1));
  const summary = answer.advisory?.summary;
  const rows = [
    ...certain,
    ...(possible.length > 0 ? [[`Possible, in ${repositories(countOf(answer.possible))}:`]] : []),
    ...possible,
  ];
  const parts = [
    [headlineOf(answer, asked), ...(summary ? [summary] : [])].map(inert),
    alignColumns(
      rows.map((row) => row.map(inert)),
      width,
    ),
    footnotesOf(answer, asked),
  ];
  return `${parts.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}

/** Repositories that share a reason share a line. */
export function warningsOf({ problems, gaps, warnings }: FleetVulns): string {
  const reasons = new Map<string, Set<string>>();
  const add = (name: string, reason: string): unknown =>
    reasons.set(reason, (reasons.get(reason) ?? new Set<string>()).add(name));
  for (const { target, reason } of problems) add(target, reason);
  for (const { repository, message, remedy } of gaps)
    if (repository !== null) add(repository, `not known: ${message}; to settle it, ${remedy}`);
  const lines = Array.from(reasons, ([reason, names]) => `${[...names].join(', ')}: ${reason}`);
  const hint = problems.length > 0 ? 'hint: mend these, and run "codegenie-fleet gather"\n' : '';
  return [...warnings, ...lines].map((line) => `warning: ${inert(line)}\n`).join('') + hint;
}
