// The answer of `context`: what to read for a task, within a budget of tokens.
import { cite, section, type Section } from '@codegenie/answer-kit';
import type { Definition, Symbols } from '@codegenie/symbols';
import { describeTests } from '../impact/describe';
import type { TestRun } from '../impact/runs';
import type { SourceText } from '../symbols/source-text';
import { BYTES_PER_TOKEN } from '../tokens';
import type { Match } from './matching';

type Signature = Pick<Definition, 'qualified_name' | 'file' | 'line' | 'signature'>;

export type Reading = Pick<
  Definition,
  'qualified_name' | 'kind' | 'file' | 'line' | 'first_line' | 'last_line'
> & {
  /** All of its lines, or its head and those around the words. */
  readonly source: readonly { readonly line: number; readonly text: string }[];
  readonly callers: readonly Signature[];
  readonly callees: readonly Signature[];
};

export type ContextAnswer = {
  readonly query: string;
  readonly definitions: readonly Reading[];
  /** The next best matches, without their source. */
  readonly others: readonly Signature[];
  /** The likeliest tests of the first definitions. */
  readonly tests: readonly TestRun[];
  readonly estimated_tokens: number;
};

/** Of the budget: the most that one definition takes, and what is kept for the list of others. */
const SHARE = { first: 0.22, later: 0.11, others: 0.14 };
const NEIGHBOURS = { definitions: 3, each: 3 };
const LINES_AROUND = 3;
const LONGEST_LINE = 160;

function signatureOf({ qualified_name: name, file, line, signature }: Definition): Signature {
  return {
    qualified_name: name,
    file,
    line,
    signature: signature.length > 120 ? `${signature.slice(0, 119)}…` : signature,
  };
}

/** As a terminal prints them, which takes more room than a tool's reply. */
export function bytesOf(sections: readonly Section[]): number {
  const lines = sections.flatMap(({ title, rows }) => [
    title,
    '',
    ...rows.map((row) => `  ${row.join('  ')}`),
  ]);
  return Buffer.byteLength(`${lines.join('\n')}\n`);
}

/** Its head, then the lines that hold the words with those around them, then the rest from the top. */
function excerptOf(
  { definition, lines }: Match,
  source: SourceText,
  room: number,
): Reading['source'] {
  const { file, first_line: first, last_line: last, line: named } = definition;
  const from = Math.min(first, ...lines);
  const texts = source.lines(file, from, last).replaceAll('\t', '  ').split('\n');
  const indent = /^ */.exec(texts[first - from] ?? '')?.[0] ?? '';
  const textAt = (line: number): string => {
    const text = texts[line - from] ?? '';
    return (text.startsWith(indent) ? text.slice(indent.length) : text.trimStart())
      .slice(0, LONGEST_LINE)
      .trimEnd();
  };
  const around = (line: number): number[] =>
    Array.from({ length: 2 * LINES_AROUND + 1 }, (_, at) => line - LINES_AROUND + at);
  const isType =
    /^(?:class|struct|interface|enum|module|component)$/.test(definition.kind) && last - first > 30;
  const rest = isType ? [] : Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const wanted = [named, ...lines.slice(0, 3), ...lines.flatMap(around), ...rest].filter(
    (line) => from <= line && line <= last,
  );
  const kept: number[] = [];
  let left = room;
  for (const line of new Set(wanted)) {
    if ((left -= Buffer.byteLength(textAt(line)) + 8) < 0 && kept.length > 0) break;
    kept.push(line);
  }
  return kept
    .sort((a, b) => a - b)
    .map((line) => ({ line, text: textAt(line) }))
    .filter(({ text }) => text !== '');
}

function neighboursOf(
  symbols: Symbols,
  definition: Definition,
  isTest: (file: string) => boolean,
): Pick<Reading, 'callers' | 'callees'> {
  const some = (all: readonly (Definition | string | undefined)[]): Signature[] =>
    [...new Set(all)]
      .filter(
        (one): one is Definition =>
          typeof one === 'object' && one !== definition && !isTest(one.file),
      )
      .slice(0, NEIGHBOURS.each)
      .map(signatureOf);
  const isExact = ({ certainty }: { certainty: string }): boolean => certainty === 'exact';
  return {
    callers: some(
      symbols
        .references(definition)
        .filter(isExact)
        .map(({ within }) => within),
    ),
    callees: some(
      symbols
        .callees(definition)
        .filter(isExact)
        .map(({ callee }) => callee),
    ),
  };
}

function lineOf({ file, line, signature, qualified_name: name }: Signature, near?: string): string {
  return `${file === near ? `:${line}` : cite({ file, line })} ${signature || name}`;
}

function describeReading({
  qualified_name: name,
  file,
  first_line: first,
  last_line: last,
  source,
  callers,
  callees,
}: Reading): Section[] {
  const code = source.flatMap(({ line, text }, at) => {
    const isAfterCut = at > 0 && line - (source[at - 1]?.line ?? line) > 2;
    return [...(isAfterCut ? ['…'] : []), `${line} ${text}`];
  });
  const rest = (source.at(-1)?.line ?? last) < last ? ['…'] : [];
  const others = [
    ...callers.map((one) => `used by ${lineOf(one, file)}`),
    ...callees.map((one) => `calls ${lineOf(one, file)}`),
  ];
  return section(
    `${name}, ${file}:${first}-${last}`,
    [...code, ...rest, ...others].map((text) => [text]),
  );
}

export function describeContext({
  query,
  definitions,
  others,
  tests,
}: Omit<ContextAnswer, 'estimated_tokens'>): Section[] {
  if (definitions.length + others.length === 0)
    return section('', [[`No definition in the code that was read matches "${query}".`]]);
  return [
    ...definitions.flatMap(describeReading),
    ...section(
      'Other matches',
      others.map((one) => [lineOf(one)]),
    ),
    ...(tests.length > 0 ? describeTests(tests) : []),
  ];
}

interface Material {
  readonly symbols: Symbols;
  readonly source: SourceText;
  readonly isTest: (file: string) => boolean;
  readonly tests: readonly TestRun[];
}

export function fitContext(
  query: string,
  matches: readonly Match[],
  budget: number,
  { symbols, source, isTest, tests }: Material,
): ContextAnswer {
  const answer = { query, definitions: [] as Reading[], others: [] as Signature[], tests };
  const sizeOf = (): number => bytesOf(describeContext(answer));
  if (bytesOf(describeTests(tests)) > budget / 4) answer.tests = [];
  const waiting = [...matches];
  for (let match; (match = waiting[0]); waiting.shift()) {
    const { definition } = match;
    const {
      qualified_name: name,
      kind,
      file,
      line,
      first_line: first,
      last_line: last,
    } = definition;
    const shown = answer.definitions.flatMap((one) => (one.file === file ? one.source : []));
    if (shown.some((one) => one.line === line)) continue;
    const count = answer.definitions.length;
    const neighbours =
      count < NEIGHBOURS.definitions && budget > 3000
        ? neighboursOf(symbols, definition, isTest)
        : { callers: [], callees: [] };
    const room = Math.max(
      budget * (count === 0 ? SHARE.first : SHARE.later),
      Math.min(budget / 2, 600),
    );
    answer.definitions.push({
      qualified_name: name,
      kind,
      file,
      line,
      first_line: first,
      last_line: last,
      source: excerptOf(match, source, room),
      ...neighbours,
    });
    if (sizeOf() <= budget * (1 - SHARE.others)) continue;
    answer.definitions.pop();
    break;
  }
  for (const { definition } of waiting) {
    answer.others.push(signatureOf(definition));
    if (sizeOf() <= budget) continue;
    answer.others.pop();
    break;
  }
  return { ...answer, estimated_tokens: Math.ceil(sizeOf() / BYTES_PER_TOKEN) };
}
