import type { Scheme } from '@codegenie/versions';
import type { Flaw } from '../data/common';
import type { PageData } from '../site';
import { isInRange, queryOf, search } from '../search';
import { code, type Cell } from '../view';

const ADVISORY_ID = /^(?:GHSA(?:-\w{4}){3}|[a-z]+-\d{4}-\d+)$/i;

function schemeIn(data: PageData, ecosystem: string): Scheme {
  const holder =
    data.page === 'report'
      ? data.ecosystems[ecosystem]
      : data.items.find((item) => item.ecosystem === ecosystem);
  return holder?.scheme ?? 'generic';
}

/** With `name@range`, only the flaws of the versions in the range. */
export function searchFlaws(
  data: PageData,
  flaws: readonly Flaw[],
  typed: string | undefined,
): readonly Flaw[] {
  const query = queryOf(typed);
  const found = search(flaws, query, (one) => [one.id, ...one.aliases, one.summary]);
  if (query.range === undefined) return found;
  return found.filter(({ ecosystem, version }) => {
    // For a package that no lock pins, this is the declared range.
    const subject = /^v?\d[\w.+-]*$/.test(version)
      ? { version }
      : { version: null, range: version };
    return isInRange(schemeIn(data, ecosystem), query.range, subject);
  });
}

/** A page holds only the advisories that matched, so it cannot clear any other. */
export function unheldAdvisory({ page }: PageData, typed: string = ''): Cell {
  const id = typed.trim();
  return (
    ADVISORY_ID.test(id) && [
      'Not known: this page holds only the advisories that it found a match for. To check this one, run',
      code(`${page === 'report' ? 'codegenie' : 'codegenie-fleet'} vulns ${id}`),
    ]
  );
}
