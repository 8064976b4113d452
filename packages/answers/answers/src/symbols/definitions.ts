// The definitions in the answer of `where`.
import { cite, section, type Section } from '@codegenie/answer-kit';
import type { Definition, Symbols } from '@codegenie/symbols';
import type { SourceText } from './source-text';

/** Something from outside the repository has no place. */
type Relative = { readonly name: string; readonly file?: string; readonly line?: number };

export type DefinitionRow = Definition & {
  /** What it extends, implements or overrides. Given for the first few definitions. */
  readonly extends?: readonly Relative[];
  readonly extended_by?: readonly Relative[];
  readonly source?: string;
};

/** With more, each gets one line. */
const MOST_IN_FULL = 5;
const MOST_WITH_SOURCE = 20;
const SHOWN_RELATIVES = 8;
const SHOWN_ROWS = 60;

function relativeOf(one: Definition | string): Relative {
  return typeof one === 'string'
    ? { name: one }
    : { name: one.qualified_name, file: one.file, line: one.line };
}

export function definitionRows(
  symbols: Symbols,
  definitions: readonly Definition[],
  source: SourceText | undefined,
): DefinitionRow[] {
  return definitions.map((definition, at) => {
    const related = at < MOST_IN_FULL ? symbols.relations(definition) : undefined;
    const { file, first_line: first, last_line: last } = definition;
    return {
      ...definition,
      ...(related && {
        extends: related.above.map(relativeOf),
        extended_by: related.below.map(relativeOf),
      }),
      ...(source && at < MOST_WITH_SOURCE && { source: source.lines(file, first, last) }),
    };
  });
}

function relativeRows(label: string, relatives: readonly Relative[] = []): string[][] {
  const rows = relatives
    .slice(0, SHOWN_RELATIVES)
    .map(({ name, file, line }) => [
      `${label} ${name}${file === undefined ? '' : `, ${cite({ file, line })}`}`,
    ]);
  const more = relatives.length - rows.length;
  return more > 0 ? [...rows, [`${label} ${more} more (--json has all)`]] : rows;
}

function inFull(row: DefinitionRow): Section {
  const isMember = /^(?:method|property|field|test)$/.test(row.kind);
  const width = String(row.last_line).length;
  const code = row.source
    ?.split('\n')
    .map(
      (text, at) =>
        `${String(row.first_line + at).padStart(width)}  ${text.replaceAll('\t', '    ')}`,
    );
  return {
    title:
      `${cite(row)}  ${row.kind} ${row.qualified_name}` +
      (row.role === 'main' ? '' : ` (${row.role})`),
    rows: [
      ...(code ?? [row.signature, row.documentation]).filter(Boolean).map((text) => [text]),
      ...relativeRows(isMember ? 'overrides' : 'extends', row.extends),
      ...relativeRows(isMember ? 'overridden by' : 'extended by', row.extended_by),
    ],
  };
}

export function describeDefinitions(rows: readonly DefinitionRow[]): Section[] {
  const full =
    rows.length <= MOST_IN_FULL ? rows : rows.filter(({ source }) => source !== undefined);
  const rest = rows.slice(full.length).map((row) => [cite(row), row.qualified_name, row.signature]);
  return [...full.map(inFull), ...section(full.length > 0 ? 'Also' : '', rest, SHOWN_ROWS)];
}
