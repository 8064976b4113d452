// Whether a repository's gaps could change what a query says of it.
import { selectGaps, type Gap, type Topic } from '@codegenie/probes/facts';
import { isUsuallyCounted } from '@codegenie/probes/names';
import { ECOSYSTEMS, type Kind, type Row } from '../rows';
import type { Query } from './conditions';
import { judge, type Judgement } from './judge';
import { canonical, nameVerdict } from './names';
import type { Term } from './term';

const TOPICS: Readonly<Record<Exclude<Kind, 'vuln'>, readonly Topic[]>> = {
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

/** A gap that names its packages can hide only their flaws. */
function isAboutOthers({ kind, packages }: Gap, affected: Term['packages']): boolean {
  if (kind === 'other_source' || !packages || !affected) return false;
  return !affected.some((one) => {
    const rules = { ecosystem: ECOSYSTEMS.find((id) => id === one.ecosystem) };
    return packages.some((name) => canonical(name, rules) === canonical(one.name, rules));
  });
}

/** The gaps in which a flaw could be: any flaw, or one of these packages. */
export function gapsHidingFlaws(
  gaps: readonly Gap[],
  affected: Term['packages'],
  { all, direct }: Pick<Query, 'all' | 'direct'>,
): Gap[] {
  const ecosystems = affected?.map(({ ecosystem }) => ecosystem);
  const topics = ['packages', 'versions'] as const;
  const inPackages = selectGaps(gaps, {
    topics,
    ecosystems,
    all,
    isDirectOnly: direct === true,
  }).filter((gap) => !isAboutOthers(gap, affected));
  const inWorkflows = selectGaps(gaps, { topics: ['ci'], all }).filter(
    ({ file }) => file.includes('.github/') && (ecosystems?.includes('github-actions') ?? true),
  );
  // A feed that was not imported may have a record of the same flaw, in packages of its own.
  const inOtherFeeds = gaps.filter(
    ({ kind, ecosystems: of }) => kind === 'no_advisories' && of?.[0] !== 'github-actions',
  );
  return [...new Set([...inPackages, ...inWorkflows, ...inOtherFeeds])];
}

function mayHide(gap: Gap, { kind, name }: Term): boolean {
  const { packages, ecosystems = [], role, file, line = 1 } = gap;
  if (kind !== 'package' || !packages) return true;
  const ecosystem = ECOSYSTEMS.find((id) => id === ecosystems[0]);
  const row = { kind, ecosystem, version: null, role, file, line };
  return packages.some((one) => nameVerdict(name, { ...row, name: one }) !== 'no');
}

function uncounted({ name }: Term): Gap {
  return {
    kind: 'unread_format',
    message: `whether it has ${name} files, since data and prose are not counted as languages`,
    remedy: 'ask for their extension with --path',
    hides: [],
    role: 'main',
    file: '.',
  };
}

/** The gaps in which something that meets this condition could be. */
export function gapsHiding(query: Query, term: Term, gaps: readonly Gap[]): Gap[] {
  if (term.kind === 'vuln') return gapsHidingFlaws(gaps, term.packages, query);
  const ofFacts = gaps.filter(({ kind }) => kind !== 'no_advisories' && kind !== 'other_source');
  const found = selectGaps(ofFacts, {
    topics: TOPICS[term.kind],
    ecosystems: ecosystemsOf(term),
    isDirectOnly: query.direct === true || term.kind === 'framework',
    all: query.all,
  }).filter((gap) => mayHide(gap, term));
  if (term.kind === 'package' && term.versions !== undefined) {
    const question = {
      topics: ['versions'] as const,
      ecosystems: ecosystemsOf(term),
      all: query.all,
    };
    return [...found, ...selectGaps(ofFacts, question).filter(({ kind }) => kind === 'no_lock')];
  }
  if (term.kind === 'language' && !isUsuallyCounted(term.name)) return [...found, uncounted(term)];
  const isNarrowed = query.ci !== undefined && (term.kind === 'runtime' || term.kind === 'image');
  const isInCi = ({ hides, kind }: Gap): boolean =>
    hides.includes('ci') || kind === 'outside_version';
  return isNarrowed ? found.filter((gap) => isInCi(gap) === query.ci) : found;
}

/** None if every condition has a row, or if one of them is sure to have none. */
function gapsAgainst(query: Query, rows: readonly Row[], gaps: readonly Gap[]): Gap[] {
  if (gaps.length === 0 && query.terms.every(({ kind }) => kind !== 'language')) return [];
  const hiding = query.terms
    .filter(
      (term) =>
        judge({ ...query, terms: [term], not: false, definite: false }, rows).verdict === 'no',
    )
    .map((term) => gapsHiding(query, term, gaps));
  return hiding.some((some) => some.length === 0) ? [] : [...new Set(hiding.flat())];
}

export function describeGap({ message, remedy, file, files = 1 }: Gap): string {
  const others = files > 1 ? ` and ${files - 1} more` : '';
  const place = file === '.' ? '' : ` (${file}${others})`;
  return `not known: ${message}${place}; to settle it, ${remedy}`;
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
