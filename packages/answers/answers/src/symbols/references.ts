// The answer of `refs`.
import { section, type Section } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import type { Definition, Reference } from '@codegenie/symbols';
import { headingOf } from './look-up';
import type { SourceText } from './source-text';

export type ReferenceRow = Pick<Reference, 'file' | 'line' | 'kind' | 'certainty'> & {
  /** The qualified name of the definition that holds it. */
  readonly within: string | null;
  readonly text: string;
};

/** Something from outside the repository, and the locked packages that its users get. */
export type OutsideName = {
  readonly name: string;
  readonly packages: readonly {
    readonly ecosystem: string;
    readonly name: string;
    readonly version: string | null;
  }[];
};

export type RefsAnswer = {
  readonly symbol: string;
  /** Null if the name is from outside, or is no longer defined. */
  readonly definition: Definition | null;
  readonly outside?: readonly OutsideName[];
  readonly references: readonly ReferenceRow[];
  /** Present if a language or a framework may call it by itself. */
  readonly may_be_called_unseen?: true;
};

const SHOWN = { exact: 200, possible: 60 };
const SET_ASIDE = 'fixtures that nothing imports, and vendored or minified code';
const WHY_POSSIBLE =
  'through a supertype, a value of unknown type, a template, settings or a string';

export const UNSEEN_CALLS =
  'Not searched: where a language or framework calls it by itself, or by a name in a string.';

export function referenceRow(
  { file, line, kind, certainty, within }: Reference,
  source: SourceText,
): ReferenceRow {
  return {
    file,
    line,
    kind,
    certainty,
    within: within?.qualified_name ?? null,
    text: source.line(file, line),
  };
}

/** A heading for each definition that holds some, and a line for each use. */
function rowsOf(references: readonly ReferenceRow[]): string[][] {
  const groups = groupedBy(references, ({ file, within }) => `${file}\0${within ?? ''}`);
  return [...groups.values()].flatMap((same) => {
    const [{ file, within }] = same;
    const width = String(same.at(-1)?.line).length;
    const lines = same.map(({ line, kind, text }) => [
      `  ${String(line).padStart(width)}  ${kind.padEnd(6)}  ${text}`,
    ]);
    return [[within === null ? file : `${file}, in ${within}`], ...lines];
  });
}

function headOf({ symbol, definition, outside = [], references }: RefsAnswer): Section[] {
  if (definition)
    return [
      {
        title: headingOf(definition),
        rows: definition.signature === '' ? [] : [[definition.signature]],
      },
    ];
  const rows = outside.map(({ name, packages }) => [
    name,
    packages.map((one) => `${one.name}@${one.version ?? '?'}`).join(', '),
  ]);
  if (references.every(({ certainty }) => certainty === 'exact'))
    return section('Not defined in the repository', rows);
  return section(`No definition of "${symbol}" was found`, [
    ...rows,
    [`Not searched: ${SET_ASIDE}.`],
  ]);
}

export function noneFound(what: 'use' | 'call', hasGaps: boolean): string {
  const unsearched = `most names in strings, what a language or framework calls by itself, ${SET_ASIDE}`;
  return `No ${what}${hasGaps ? ' in the files that could be read' : ''}. Not searched: ${unsearched}.`;
}

function unsearchedIn(answer: RefsAnswer, hasGaps: boolean): string[][] {
  if (answer.references.length === 0) return [[noneFound('use', hasGaps)]];
  return answer.may_be_called_unseen ? [[UNSEEN_CALLS]] : [];
}

export function describeRefs(answer: RefsAnswer, hasGaps: boolean): Section[] {
  const exact = answer.references.filter(({ certainty }) => certainty === 'exact');
  const possible = answer.references.filter(({ certainty }) => certainty === 'possible');
  return [
    ...headOf(answer),
    ...section(`Exact uses (${exact.length})`, rowsOf(exact), SHOWN.exact),
    ...section(
      `Possible uses (${possible.length}): ${answer.definition ? WHY_POSSIBLE : 'the name leads to no definition'}`,
      rowsOf(possible),
      SHOWN.possible,
    ),
    ...section('', unsearchedIn(answer, hasGaps)),
  ];
}
