import type { Verdict } from '@codegenie/versions';
import type { Row } from '../rows';
import type { Query } from './conditions';
import { nameVerdict } from './names';
import { unpinnedVerdict } from './pinning';
import type { Term } from './term';

export interface MatchedRow extends Row {
  readonly match: 'yes' | 'possible';
}

export interface Judgement {
  readonly verdict: Verdict;
  /** What it rests on. Empty for `no`, and for a `yes` that rests on something being absent. */
  readonly rows: readonly MatchedRow[];
}

function weakest(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes('no')) return 'no';
  return verdicts.includes('possible') ? 'possible' : 'yes';
}

function directVerdict({ direct }: Query, row: Row): Verdict {
  if (direct === undefined || direct === row.direct) return 'yes';
  return typeof row.direct === 'boolean' ? 'no' : 'possible';
}

function scopeVerdict({ scopes }: Query, { scope = 'unknown' }: Row): Verdict {
  if (scopes.length === 0 || scopes.includes(scope)) return 'yes';
  return scope === 'unknown' ? 'possible' : 'no';
}

function pinVerdict({ unpinned }: Query, row: Row): Verdict {
  if (unpinned === undefined || (row.kind !== 'action' && row.kind !== 'image')) return 'yes';
  const verdict = unpinnedVerdict(row);
  if (verdict === 'possible') return verdict;
  return unpinned === (verdict === 'yes') ? 'yes' : 'no';
}

function ciVerdict({ ci }: Query, row: Row): Verdict {
  if (ci === undefined || (row.kind !== 'runtime' && row.kind !== 'image')) return 'yes';
  return ci === (row.ci ?? false) ? 'yes' : 'no';
}

function rowVerdict(query: Query, term: Term, row: Row): Verdict {
  if (row.kind !== term.kind || (row.role !== 'main' && !query.all)) return 'no';
  if (term.ecosystem !== undefined && term.ecosystem !== row.ecosystem) return 'no';
  const named = row.kind === 'vuln' ? 'yes' : nameVerdict(term.name, row);
  if (named === 'no') return 'no';
  const narrowed =
    row.kind === 'package' || row.kind === 'vuln'
      ? [directVerdict(query, row), scopeVerdict(query, row)]
      : [pinVerdict(query, row), ciVerdict(query, row)];
  return weakest([named, term.versionVerdict(row), ...narrowed]);
}

function judgeWithDoubts(query: Query, rows: readonly Row[]): Judgement {
  const evidence = new Map<Row, MatchedRow['match']>();
  const verdicts = query.terms.map((term) => {
    let best: Verdict = 'no';
    for (const row of rows) {
      const match = rowVerdict(query, term, row);
      if (match === 'no') continue;
      if (evidence.get(row) !== 'yes') evidence.set(row, match);
      if (best !== 'yes') best = match;
    }
    return best;
  });
  const holds = weakest(verdicts);
  if (holds === 'no') return { verdict: query.not ? 'yes' : 'no', rows: [] };
  if (holds === 'yes' && query.not) return { verdict: 'no', rows: [] };
  // A row is no surer than its repository, and with `not` only the doubtful ones explain anything.
  const shown = [...evidence].filter(([, match]) => !query.not || match === 'possible');
  return {
    verdict: holds,
    rows: shown.map(([row, match]) => ({ ...row, match: holds === 'yes' ? match : holds })),
  };
}

/** Whether one repository's rows meet every condition, or with `not`, fail one. */
export function judge(query: Query, rows: readonly Row[]): Judgement {
  const found = judgeWithDoubts(query, rows);
  if (!query.definite) return found;
  return {
    verdict: found.verdict === 'yes' ? 'yes' : 'no',
    rows: found.rows.filter(({ match }) => match === 'yes'),
  };
}
