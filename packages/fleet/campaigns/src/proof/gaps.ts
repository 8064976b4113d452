// A row also stops matching when it moves to where we cannot see, such as another CI system.
import type { Gap } from '@codegenie/answers';
import { gapsHiding, type Query } from '@codegenie/inventory';
import type { Snapshot } from '../matches';
import { surplusBy, type Comparison } from './comparison';

/** The gaps in which a match could remain. */
export function gapsIn({ facts }: Snapshot, query: Query): Gap[] {
  return [
    ...new Set(query.terms.flatMap((term) => gapsHiding(query, term, facts.gaps?.gaps ?? []))),
  ];
}

/** A lost lock and a broken file are judged apart. */
export function newlyHidden({ query, before, after }: Comparison): string | undefined {
  const unread = (side: Snapshot): Gap[] =>
    gapsIn(side, query).filter(({ kind }) =>
      ['unread_format', 'not_scanned', 'other_source'].includes(kind),
    );
  const [gap] = surplusBy(unread(after), unread(before), ({ message, packages }) =>
    JSON.stringify([message, packages]),
  );
  const change = gap?.kind === 'other_source' ? 'moves a package to another source in' : 'adds';
  return gap && `the change ${change} ${gap.file}, so this is not known: ${gap.message}`;
}
