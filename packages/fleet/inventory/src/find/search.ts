import { CodegenieError } from '@codegenie/errors';
import type { Repository } from '@codegenie/fleet';
import { readFacts, type Problem, type Reading } from '../problems';
import { needlesFor, rowsWith } from '../row-lines';
import type { Row } from '../rows';
import { pathRow } from '../rows/paths';
import { readPaths, type Header } from '../store';
import type { Query } from './conditions';
import { judgeWithGaps } from './gaps';
import { judge, type MatchedRow } from './judge';

export interface Finding {
  readonly repository: Repository;
  /** Absent unless the repository is selected. */
  readonly match?: {
    readonly verdict: 'yes' | 'possible';
    readonly commit: string | null;
    readonly gatheredAt: string;
    readonly rows: readonly MatchedRow[];
  };
  /** Set where `definite` left out a possible match. */
  readonly isLeftOut?: true;
  readonly problems: readonly Problem[];
  /** Nothing is broken, but what could not be seen may change the verdict. */
  readonly gaps?: readonly Problem[];
}

/** The rows that are kept apart from the entry, or why the entry cannot answer this query. */
function pathRowsFor(query: Query, store: string, key: string, header: Header): Row[] | string {
  const needsPaths = query.terms.some(({ kind }) => kind === 'path');
  if (header.paths_digest === undefined && (needsPaths || query.ci !== undefined))
    return 'an earlier version gathered it, and kept too little for this question';
  if (!needsPaths) return [];
  return readPaths(store, key, header)?.map(pathRow) ?? 'its list of paths is damaged';
}

export function needlesOf({ terms }: Query): Buffer[] {
  return terms.flatMap(({ kind, name }) =>
    kind === 'path' || kind === 'vuln' ? [] : needlesFor(kind, name),
  );
}

export function findingIn(
  store: string,
  repository: Repository,
  query: Query,
  { facts, problems }: Reading<readonly Row[]>,
): Finding {
  if (!facts) return { repository, problems };
  const paths = pathRowsFor(query, store, repository.key, facts.header);
  if (typeof paths === 'string')
    return { repository, problems: [...problems, { target: repository.name, reason: paths }] };
  // Facts with a hole in them can show that something is there, but never that it is not.
  if (query.not && problems.length > 0) return { repository, problems };
  const known = [...facts.value, ...paths];
  const { verdict, rows, unknown } = judgeWithGaps(query, known, facts.header.gaps ?? []);
  const gaps = unknown.map((reason) => ({ target: repository.name, reason }));
  const finding = { repository, problems, ...(gaps.length > 0 && { gaps }) };
  const { commit, gathered_at: gatheredAt } = facts.header;
  if (verdict !== 'no') return { ...finding, match: { verdict, commit, gatheredAt, rows } };
  const isLeftOut = query.definite && judge({ ...query, definite: false }, known).verdict !== 'no';
  return { ...finding, ...(isLeftOut && { isLeftOut }) };
}

/** Judges each repository from the store, holding one entry at a time. */
export function* search(
  store: string,
  repositories: readonly Repository[],
  query: Query,
): Generator<Finding> {
  const kinds = query.terms.map(({ kind }) => kind);
  if (kinds.includes('vuln'))
    throw new CodegenieError(
      'BAD_USAGE',
      'a vuln condition needs advisories',
      'use withAdvisories and searchWithAdvisories of @codegenie/inventory/vulns',
    );
  const needles = needlesOf(query);
  const parse = (lines: Buffer): Row[] => rowsWith(lines, needles);
  for (const repository of repositories)
    yield findingIn(
      store,
      repository,
      query,
      readFacts(store, repository, kinds, parse, query.all),
    );
}
