// The store's records, each parsed once, and found by package or by alias.
import { compareText } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probe-kit';
import { idKey, type Advisory } from '../advisory';
import type { Tables } from '../store/read';
import { idsOf } from './flaw';

/** No real flaw has as many records. It bounds what a bad alias can join. */
const LARGEST_FAMILY = 200;

export interface Records {
  /** Those in force that name the package. */
  about(packageKey: string): Advisory[];
  /** Those that have this id or alias, the withdrawn too. */
  called(id: string): Advisory[];
  /** Those in force that are aliases of it, at any remove, and itself. */
  familyOf(advisory: Advisory): readonly Advisory[];
}

export function recordsIn(tables: Tables): Records {
  const parsed = new Map<string, Advisory>();
  const families = new Map<Advisory, readonly Advisory[]>();

  function listedIn(table: 'packages' | 'aliases', key: string): Advisory[] {
    return (JSON.parse(tables.get(table, key) ?? '[]') as string[]).map((one) => {
      const advisory =
        parsed.get(one) ?? (JSON.parse(tables.get('advisories', one) ?? '') as Advisory);
      parsed.set(one, advisory);
      return advisory;
    });
  }

  /** The latest copy of a record supersedes the others, except that each feed keeps its own. */
  function current(copies: readonly Advisory[]): Advisory[] {
    return [...groupedBy(copies, ({ id }) => idKey(id)).values()].flatMap((same) => {
      const newest = same.reduce((a, b) => ((b.modified ?? '') > (a.modified ?? '') ? b : a));
      return same.filter(
        (one) =>
          (one.modified ?? '') === (newest.modified ?? '') ||
          (one.feed !== undefined && newest.feed !== undefined),
      );
    });
  }

  const called = (id: string): Advisory[] => current(listedIn('aliases', idKey(id)));
  const isInForce = (one: Advisory): boolean => !one.withdrawn && called(one.id).includes(one);

  return {
    about: (key) => listedIn('packages', key).filter(isInForce),
    called,
    familyOf(advisory): readonly Advisory[] {
      const known = families.get(advisory);
      if (known) return known;
      const found = new Set([advisory]);
      for (const member of found) {
        if (found.size > LARGEST_FAMILY) break;
        for (const other of idsOf([member]).flatMap(called)) if (isInForce(other)) found.add(other);
      }
      const family = [...found].sort((a, b) => compareText(a.id, b.id));
      for (const member of family) families.set(member, family);
      return family;
    },
  };
}
