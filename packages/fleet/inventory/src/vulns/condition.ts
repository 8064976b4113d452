// The `vuln` condition. A flaw is no stored fact, so its rows are made when the question is asked.
// Exceptions play no part: one that a change added would otherwise pass for a fix.
import type { AdvisoryStore, Hit } from '@codegenie/advisories';
import { coverageOf, isCalled, judge, subjectsOf, type Subject } from '@codegenie/answers/vulns';
import type { Repository } from '@codegenie/fleet';
import type { Collected, CollectOptions } from '@codegenie/gather';
import type { Gap } from '@codegenie/probes/facts';
import type { Query } from '../find/conditions';
import { describeGap } from '../find/gaps';
import { findingIn, needlesOf, search, type Finding } from '../find/search';
import type { Term } from '../find/term';
import { rowsWith } from '../row-lines';
import { ECOSYSTEMS, type Row } from '../rows';
import { policyAt } from './policy-at';
import { subjectsReader } from './read-subjects';
import { requireAdvisories, requireAdvisory } from './required';
import { ONLY_ROWS } from './row-subjects';
import { samplesOf } from './stored-subjects';

interface Matches {
  readonly rows: readonly Row[];
  readonly gaps: readonly Gap[];
}

function idsIn({ terms }: Query): string[] {
  return terms.flatMap(({ kind, name }) => (kind === 'vuln' ? name : []));
}

function described(term: Term, advisories: AdvisoryStore): Term {
  if (term.kind !== 'vuln') return term;
  return { ...term, packages: requireAdvisory(advisories, term.name).packages };
}

/** Gives `work` the query with the advisories in `folder`, if it has a `vuln` condition. */
export async function withAdvisories<Value>(
  query: Query,
  folder: string,
  work: (query: Query) => Promise<Value>,
): Promise<Value> {
  if (idsIn(query).length === 0) return work(query);
  const advisories = requireAdvisories(folder);
  try {
    const terms = query.terms.map((term) => described(term, advisories));
    return await work({ ...query, terms, advisories });
  } finally {
    advisories.close();
  }
}

async function matchesOf(
  query: Query,
  advisories: AdvisoryStore,
  { subjects, samples }: Record<'subjects' | 'samples', readonly Subject[]>,
): Promise<Matches> {
  const now = new Date();
  const ids = idsIn(query);
  const isWanted = (hit: Hit): boolean => ids.some((id) => isCalled(hit, id));
  const { matched, gaps } = await judge(subjects, advisories, { now, isWanted });
  const rows = matched.map(({ subject, hit, isCertain }): Row => {
    const { name, version, range, direct, scope, role, file, line } = subject;
    const ecosystem = ECOSYSTEMS.find((id) => id === subject.ecosystem);
    const vuln = { ids: [hit.id, ...hit.aliases], fixed_in: hit.fixed_in, isCertain };
    const held = { version, ...(typeof range === 'string' && { range }) };
    return { kind: 'vuln', name, ...held, ecosystem, direct, scope, role, file, line, vuln };
  });
  const shown = samples.filter(({ role }) => query.all || role === 'main');
  return { rows, gaps: [...gaps, ...coverageOf(shown, advisories, { now }).gaps] };
}

/**
 * The rows and gaps that a query's `vuln` conditions add to the facts of a commit. With `base`, a version
 * of Go that `osv-scanner.toml` states is taken from there, as stating another changes nothing that runs.
 */
export async function matchesAt(
  query: Query,
  collected: Collected,
  place: CollectOptions,
  base?: Collected,
): Promise<Matches> {
  if (!query.advisories) return { rows: [], gaps: [] };
  const policy = await policyAt(collected, place);
  const ref = place.ref && (base?.gitCommit ?? undefined);
  const { goVersions } = base ? await policyAt(base, { ...place, ref }) : policy;
  const subjects = subjectsOf(collected, { ...policy, goVersions });
  return matchesOf(query, query.advisories, { subjects, samples: samplesOf(subjects) });
}

/** As `search`, for any query that `withAdvisories` gave. */
export async function* searchWithAdvisories(
  store: string,
  repositories: readonly Repository[],
  query: Query,
): AsyncGenerator<Finding> {
  const { advisories, all, terms } = query;
  if (!advisories) {
    yield* search(store, repositories, query);
    return;
  }
  const ids = idsIn(query);
  const isWanted = (hit: Hit): boolean => ids.some((id) => isCalled(hit, id));
  const read = subjectsReader(store, advisories, { all, isWanted });
  const kinds = terms.map(({ kind }) => kind);
  const needles = needlesOf(query);
  for (const repository of repositories) {
    const { facts, problems } = read(repository, kinds, (lines) => rowsWith(lines, needles));
    if (!facts) {
      yield { repository, problems };
      continue;
    }
    const { header, value } = facts;
    const { rows, gaps } = await matchesOf(query, advisories, value);
    const lacks = value.isFromRows ? [ONLY_ROWS] : [];
    const known = {
      header: { ...header, gaps: [...(header.gaps ?? []), ...gaps, ...lacks] },
      value: [...value.rows, ...rows],
    };
    const finding = findingIn(store, repository, query, { facts: known, problems });
    // Even a match may be a private namesake.
    const notes = lacks.map((gap) => ({ target: repository.name, reason: describeGap(gap) }));
    yield finding.match && !finding.gaps && value.isFromRows
      ? { ...finding, gaps: notes }
      : finding;
  }
}
