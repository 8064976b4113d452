// Whether a repository's gaps could change what a query says of it.
import { selectGaps, type Gap, type Topic } from '@codegenie/probes/facts';
import type { Kind, Row } from '../rows';
import type { Query } from './conditions';
import { judge, type Judgement } from './judge';
import type { Term } from './term';

const TOPICS: Readonly<Record<Kind, readonly Topic[]>> = {
  package: ['packages'],
  runtime: ['runtimes'],
  image: ['images'],
  action: ['ci'],
  framework: ['packages'],
  owner: ['owners'],
  // These come from the listing, which needs no file to be understood.
  language: [],
  path: [],
};

/** A name such as `@scope/name` or `group:artifact` can only be of one ecosystem. */
function ecosystemsOf({ kind, ecosystem, name }: Term): string[] | undefined {
  if (kind !== 'package') return undefined;
  if (ecosystem !== undefined) return [ecosystem];
  if (name.startsWith('@')) return ['npm', 'jsr'];
  return name.includes(':') ? ['maven'] : undefined;
}

/** The gaps in which something that meets this condition could be. */
export function gapsHiding(query: Query, term: Term, gaps: readonly Gap[]): Gap[] {
  const found = selectGaps(gaps, {
    topics: TOPICS[term.kind],
    ecosystems: ecosystemsOf(term),
    isDirectOnly: query.direct === true || term.kind === 'framework',
    all: query.all,
  });
  const isNarrowed = query.ci !== undefined && (term.kind === 'runtime' || term.kind === 'image');
  const isInCi = ({ hides, kind }: Gap): boolean =>
    hides.includes('ci') || kind === 'outside_version';
  return isNarrowed ? found.filter((gap) => isInCi(gap) === query.ci) : found;
}

/** None if every condition has a row, or if one of them is sure to have none. */
function gapsAgainst(query: Query, rows: readonly Row[], gaps: readonly Gap[]): Gap[] {
  if (gaps.length === 0) return [];
  const hiding = query.terms
    .filter(
      (term) =>
        judge({ ...query, terms: [term], not: false, definite: false }, rows).verdict === 'no',
    )
    .map((term) => gapsHiding(query, term, gaps));
  return hiding.some((some) => some.length === 0) ? [] : [...new Set(hiding.flat())];
}

function describeGap({ message, remedy, file, files = 1 }: Gap): string {
  const others = files > 1 ? ` and ${files - 1} more` : '';
  return `not known: ${message} (${file}${others}); to settle it, ${remedy}`;
}

/** As `judge`, with a sentence for each gap that could change the verdict. Absence is then only possible. */
export function judgeWithGaps(
  query: Query,
  rows: readonly Row[],
  gaps: readonly Gap[],
): Judgement & { readonly unknown: readonly string[] } {
  const unknown = gapsAgainst(query, rows, gaps).map(describeGap);
  if (unknown.length === 0) return { ...judge(query, rows), unknown };
  return { verdict: query.not && !query.definite ? 'possible' : 'no', rows: [], unknown };
}
