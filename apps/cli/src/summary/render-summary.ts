import { counted, inert, type Style } from '@codegenie/command-line';
import type { GatherReport } from '@codegenie/gather';
import type { Diagnostic } from '@codegenie/probe-contract';
import { basename, relative } from 'node:path';
import { numberOf, rowsOf, textOf, totalOf } from './fields';
import { headlinesOf } from './headlines';

type Overview = Pick<GatherReport, 'root' | 'filesListed' | 'executions'> & {
  readonly gitCommit: string | null;
  readonly probes: GatherReport['envelope']['probes'];
};

/** As many phrases as fit, and the number of the rest. */
function fitted(phrases: readonly string[], width: number): string {
  const upTo = (count: number): string =>
    [
      ...phrases.slice(0, count),
      ...(count < phrases.length ? [`+${phrases.length - count} more`] : []),
    ].join(', ');
  let count = phrases.length;
  while (count > 1 && upTo(count).length > width) count -= 1;
  return upTo(count).length > width ? `${upTo(count).slice(0, width - 1)}…` : upTo(count);
}

function cite({ file, line, message }: Diagnostic): string {
  const place = [file, line].filter((part) => part !== undefined).join(':');
  return inert(place === '' ? message : `${place}: ${message}`);
}

function hasFailed({ executions }: Overview, probe: string): boolean {
  const execution = executions[probe];
  return execution?.kind === 'ran' && execution.status !== 'ok';
}

function factLines(report: Overview, style: Style, columns: number): string[] {
  const succeeded = Object.entries(report.probes).filter(([probe]) => !hasFailed(report, probe));
  const headlines = headlinesOf(new Map(succeeded));
  const labelWidth = Math.max(0, ...headlines.map(([label]) => label.length)) + 2;
  const width = Math.max(20, columns - labelWidth - 3);
  return headlines.map(
    ([label, phrases]) =>
      `  ${style.bold(label.padEnd(labelWidth))}${phrases.length > 0 ? fitted(phrases.map(inert), width) : style.dim('none found')}`,
  );
}

function doubtLines(report: Overview, style: Style): string[] {
  return Object.entries(report.probes).flatMap(([probe, summary]) => {
    if (summary.confidence === 'high') return [];
    const [reason] = [...summary.errors, ...summary.warnings];
    const others = totalOf(summary, 'errors') + totalOf(summary, 'warnings') - 1;
    const verdict = hasFailed(report, probe)
      ? style.red(`${probe} failed`)
      : style.yellow(`${probe} has ${summary.confidence} confidence`);
    return [
      `  ${verdict}${reason ? `: ${cite(reason)}` : ''}${others > 0 ? style.dim(` (+${others} more)`) : ''}`,
    ];
  });
}

function conflictLines({ probes }: Overview, style: Style, columns: number): string[] {
  return rowsOf(probes.build_system?.runtime_conflicts).map(({ name, pins }) => {
    const lead = `${textOf(name)} pins cannot all be met`;
    const places = rowsOf(pins).map(({ version, file, line }) =>
      inert(`${textOf(version)} (${textOf(file)}:${numberOf(line)})`),
    );
    return `  ${style.yellow(lead)}: ${fitted(places, 2 * columns - lead.length - 5)}`;
  });
}

function footer({ executions, artifactPath }: GatherReport, style: Style): string {
  const kinds = Object.values(executions).map(({ kind }) => kind);
  const tally = Object.entries({ ran: 'ran', cache_hit: 'from cache', skipped: 'skipped' })
    .map(([kind, word]) => [kinds.filter((one) => one === kind).length, word] as const)
    .flatMap(([count, word]) => (count > 0 ? [`${count} ${word}`] : []));
  const nearby = relative('.', artifactPath);
  return `${inert(nearby.startsWith('..') ? artifactPath : nearby)} ${style.dim(`(probes: ${tally.join(', ')})`)}`;
}

/** One screen: what was found, and what is in doubt. */
export function renderOverview(overview: Overview, style: Style, columns: number): string {
  const commit =
    overview.gitCommit === null ? 'no commit' : `commit ${overview.gitCommit.slice(0, 10)}`;
  const header = `${style.bold(inert(basename(overview.root)))} ${style.dim(`(${counted(overview.filesListed, 'file')}, ${commit})`)}`;
  const blocks = [
    [header],
    factLines(overview, style, columns),
    [...conflictLines(overview, style, columns), ...doubtLines(overview, style)],
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

/** The overview of a gather, and where it was written. */
export function renderSummary(report: GatherReport, style: Style, columns: number): string {
  const overview = {
    ...report,
    gitCommit: report.envelope.repo.git_commit,
    probes: report.envelope.probes,
  };
  return `${renderOverview(overview, style, columns)}\n${footer(report, style)}\n`;
}
