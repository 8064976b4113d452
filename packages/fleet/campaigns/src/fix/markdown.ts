// A fix, for its pull request. Whatever comes from an advisory, a repository or a tool is a code span,
// in which GitHub makes no mention, link or HTML.
import { gapSentences, markdownCode } from '@codegenie/answers';
import { describeMovement, type Fix, type Flaw, type Unfixed } from '@codegenie/fixes';
import { shortHash } from '../marks';
import type { AgentWork, FixOutcome } from './outcome';
import { firstFew } from './request';

const LONGEST_SPAN = 500;
const LONGEST_SECTION = 15_000;
const MOST_IN_LINE = 10;

const STRATEGIES = {
  lock: 'in the lock alone',
  parent: 'through a parent',
  range: 'by raising a range',
  override: 'with an override',
};

function code(text: string): string {
  return markdownCode(text.length > LONGEST_SPAN ? `${text.slice(0, LONGEST_SPAN)}…` : text);
}

function codes(texts: readonly string[]): string {
  return firstFew(texts.map(code), MOST_IN_LINE);
}

/** Each has a limit of its own, so that a long one cannot push out the next. */
function section(title: string, items: readonly string[]): string[] {
  let room = LONGEST_SECTION;
  const shown = items.filter((item) => (room -= item.length + 3) >= 0);
  const more = shown.length < items.length ? [`and ${items.length - shown.length} more`] : [];
  const list = [...shown, ...more].map((item) => `- ${item}`).join('\n');
  return items.length > 0 ? [`### ${title}\n\n${list}`] : [];
}

function item(head: string, details: readonly string[]): string {
  const more = details.length - 3 * MOST_IN_LINE;
  const shown = [...details.slice(0, 3 * MOST_IN_LINE), ...(more > 0 ? [`and ${more} more`] : [])];
  return [head, ...shown].join('\n  - ');
}

function describeFlaw({ id, aliases, severity, reach }: Flaw): string {
  const others = aliases.length > 0 ? ` (${codes(aliases)})` : '';
  return `${code(id)}${others}: severity ${code(severity ?? 'unknown')}, reach ${code(reach ?? 'unknown')}`;
}

function describeFix(fix: Fix, agent: AgentWork | undefined): string {
  const { package: one, to, file, advisories, ranges, moved } = fix;
  const move = describeMovement({ name: one.name, from: [one.version], to });
  const others = moved.filter(({ name }) => name !== one.name).map(describeMovement);
  const how = agent?.fixes.includes(fix) ? 'with an agent' : STRATEGIES[fix.strategy];
  return item(`${code(move)} in ${code(file)}, ${how}`, [
    ...ranges.map(
      ({ name, from, to, file }) => `${code(`${name} ${from} → ${to}`)} in ${code(file)}`,
    ),
    ...(others.length > 0 ? [`Also moved: ${codes(others)}`] : []),
    ...advisories.map(describeFlaw),
  ]);
}

function describeUnfixed({ package: one, file, advisories, message }: Unfixed): string {
  const head = `${code(`${one.name} ${one.version}`)} in ${code(file)}: ${code(message)}`;
  return item(head, advisories.map(describeFlaw));
}

/** A check is listed for a file only if it passed for each fix there. */
function describeChecks(fixes: readonly Fix[]): string[] {
  return [...new Map(fixes.map(({ file, tool }) => [file, tool]))].map(([file, tool]) => {
    const lists = fixes.filter((fix) => fix.file === file).map(({ checks }) => checks);
    const passed = (lists[0] ?? []).filter((check) => lists.every((one) => one.includes(check)));
    return item(code(file) + (tool ? `, with ${code(tool)}` : ''), passed.map(code));
  });
}

function describeAgent({ name, files }: AgentWork): string {
  return `The agent ${code(name)} worked on this, and could have changed the tests too. Review ${codes(files)}.`;
}

export function fixMarkdown({ fixes, unfixed, notes, gaps, agent }: FixOutcome): string {
  return [
    ...(agent ? [describeAgent(agent)] : []),
    ...section(
      'Fixed',
      fixes.map((fix) => describeFix(fix, agent)),
    ),
    ...section('Left unfixed', unfixed.map(describeUnfixed)),
    ...section('Checks that passed', describeChecks(fixes)),
    ...section('Notes', [...notes, ...gapSentences(gaps)].map(code)),
  ].join('\n\n');
}

/** It changes when the description should. Messages are left out, as a test's output differs on each run. */
export function revisionOf({ fixes, unfixed }: FixOutcome): string {
  return shortHash([
    fixes.map(({ package: one, file, advisories, checks }) => [one, file, advisories, checks]),
    unfixed.map(({ package: one, file, advisories, reason }) => [one, file, advisories, reason]),
  ]);
}
