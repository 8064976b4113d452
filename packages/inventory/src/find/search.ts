import type { Repository } from '@codegenie/fleet';
import { readFacts, type Problem } from '../problems';
import { needlesFor, rowsWith } from '../row-lines';
import type { Query } from './conditions';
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
  readonly problems: readonly Problem[];
}

/** Judges each repository from the store, holding one entry at a time. */
export function* search(
  store: string,
  repositories: readonly Repository[],
  query: Query,
): Generator<Finding> {
  const needles = query.terms.flatMap(({ kind, name }) => needlesFor(kind, name));
  const kinds = query.terms.map(({ kind }) => kind);
  for (const repository of repositories) {
    const { facts, problems } = readFacts(
      store,
      repository,
      kinds,
      (lines) => judge(query, rowsWith(lines, needles)),
      query.all,
    );
    const { verdict, rows } = facts?.value ?? { verdict: 'no', rows: [] };
    // Facts with a hole in them can show that something is there, but never that it is not.
    if (!facts || verdict === 'no' || (query.not && problems.length > 0)) {
      yield { repository, problems };
      continue;
    }
    const { commit, gathered_at: gatheredAt } = facts.header;
    yield { repository, problems, match: { verdict, commit, gatheredAt, rows } };
  }
}
