import { cite, describeGaps, section, sentencesOf, type Section } from '@codegenie/answer-kit';
import { code, withinLength } from '../markdown';
import { mentionCells } from '../vulns/mention-text';
import type { Mention } from '../vulns/mentions';
import type { Change, DiffAnswer } from './diff';
import { SUPPLY_CHAIN } from './supply-chain';
import { TOPICS } from './topics';

const SIGNS = { added: '+', removed: '-', changed: '~' };
const WARNINGS_TITLE = 'Read on one side only';
const OTHER_EDITS_TITLE = 'Other edits, which no fact shows';
const SHOWN = { rows: 40, values: 3, chars: 60, urlChars: 200 };
/** A pull-request comment holds 65,536 characters, and every topic gets its share. */
const MARKDOWN_CHARS_PER_TOPIC = 3800;

function noChange({ gaps = [] }: DiffAnswer): string {
  return gaps.length === 0 ? 'No facts changed.' : 'Nothing changed in what could be read.';
}

function shown(values: readonly string[], quote: (text: string) => string): string {
  const texts = values.slice(0, SHOWN.values).map((value) => {
    const flat = value.replace(/\s+/g, ' ').replace(/\b([\da-f]{12})[\da-f]{28,}/g, '$1');
    // Two sources may differ only near their ends.
    const most = /^[\w+]+:\/\/\S+$/.test(flat) ? SHOWN.urlChars : SHOWN.chars;
    return quote(flat.length > most ? `${flat.slice(0, most - 1)}…` : flat);
  });
  return [
    ...texts,
    ...(values.length > SHOWN.values ? [`${values.length - SHOWN.values} more`] : []),
  ].join(', ');
}

function movement(
  { topic, change, before, after }: Change,
  quote: (text: string) => string,
): string {
  // All that a new job does is too much for a line.
  if (change !== 'changed') return topic === 'ci_job' ? '' : shown([...before, ...after], quote);
  if (before.length > 0 && after.length > 0)
    return `${shown(before, quote)} → ${shown(after, quote)}`;
  return after.length > 0 ? `also ${shown(after, quote)}` : `no longer ${shown(before, quote)}`;
}

function byTopic({ changes }: DiffAnswer): { title: string; rows: Change[] }[] {
  const groups = [
    ...SUPPLY_CHAIN.map(({ id, title }) => ({
      title,
      rows: changes.filter(({ topic }) => topic === id),
    })),
    ...TOPICS.map(({ id, title }) => ({
      title,
      rows: changes.filter(({ topic, transitive }) => topic === id && !transitive),
    })),
    {
      title: 'Transitive packages',
      rows: changes.filter(({ topic, transitive }) => topic === 'package' && transitive),
    },
  ];
  return groups
    .filter(({ rows }) => rows.length > 0)
    .map(({ title, rows }) => ({ title: `${title} (${rows.length})`, rows }));
}

function flawsIn({ vulnerabilities }: DiffAnswer): { title: string; rows: readonly Mention[] }[] {
  return [
    { title: 'Vulnerabilities brought in', rows: vulnerabilities?.added ?? [] },
    { title: 'Vulnerabilities removed', rows: vulnerabilities?.removed ?? [] },
  ].flatMap(({ title, rows }) =>
    rows.length > 0 ? { title: `${title} (${rows.length})`, rows } : [],
  );
}

function otherEditCells(answer: DiffAnswer, quote: (text: string) => string): string[][] {
  return (answer.other_edits ?? []).map((edit) => [
    quote(cite(edit)),
    edit.line === null ? 'removed' : shown(edit.settings, quote),
  ]);
}

export function describeDiff(answer: DiffAnswer): Section[] {
  const sections = byTopic(answer).flatMap(({ title, rows }) =>
    section(
      title,
      rows.map((row) => [`${SIGNS[row.change]} ${row.name}`, movement(row, String), cite(row)]),
      SHOWN.rows,
    ),
  );
  const warnings = section(
    WARNINGS_TITLE,
    answer.warnings.map(({ file = '', line, message }) => [cite({ file, line }), message]),
    SHOWN.rows,
  );
  return [
    ...flawsIn(answer).flatMap(({ title, rows }) =>
      section(
        title,
        rows.map((row) => mentionCells(row)),
        SHOWN.rows,
      ),
    ),
    ...(sections.length > 0 ? sections : section('', [[noChange(answer)]])),
    ...section(OTHER_EDITS_TITLE, otherEditCells(answer, String), SHOWN.rows),
    ...warnings,
    ...describeGaps(answer.gaps),
  ];
}

function withinShare(lines: readonly string[]): string {
  return withinLength(lines, MARKDOWN_CHARS_PER_TOPIC);
}

/** For a pull-request comment. */
export function diffMarkdown(answer: DiffAnswer): string {
  const cell = (text: string): string => code(text, true);
  const tables = byTopic(answer).map(({ title, rows }) => {
    const lines = rows.map(
      (row) =>
        `| ${row.change} | ${cell(row.name)} | ${movement(row, cell)} | ${cell(cite(row))} |`,
    );
    return `#### ${title}\n\n| | Name | What | Where |\n| --- | --- | --- | --- |\n${withinShare(lines)}`;
  });
  const flaws = flawsIn(answer).map(({ title, rows }) => {
    const lines = rows.map((row) => `| ${mentionCells(row, cell).join(' | ')} |`);
    return `#### ${title}\n\n| Severity | Package | Advisory | Fix | Where |\n${'| --- '.repeat(5)}|\n${withinShare(lines)}`;
  });
  const warnings = answer.warnings.map(
    ({ file = '', line, message }) => `- ${code(cite({ file, line }))}: ${code(message)}`,
  );
  const others = otherEditCells(answer, code).map(
    (cells) => `- ${cells.filter(Boolean).join(': ')}`,
  );
  const gaps = sentencesOf(answer.gaps ?? [], code).map((sentence) => `- ${sentence}`);
  const parts = [
    '### What changed in the facts',
    ...flaws,
    ...(tables.length > 0 ? tables : [noChange(answer)]),
    ...(gaps.length > 0 ? [withinShare(gaps)] : []),
    ...(others.length > 0 ? [`#### ${OTHER_EDITS_TITLE}\n\n${withinShare(others)}`] : []),
    ...(warnings.length > 0 ? [`#### ${WARNINGS_TITLE}\n\n${withinShare(warnings)}`] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}
