// The next store while it is put together. Records are held as lines of JSON, which take a fraction of
// the memory that they would as objects.
import { compareText } from '@codegenie/probe-contract';
import { idKey, type Advisory } from '../advisory';
import { coveredAs, packageKey } from '../ecosystems';
import type { EcosystemStatus, FeedStatus, StoreStatus, TableName } from '../store/layout';
import type { Tables } from '../store/read';
import type { Rows } from '../store/write';
import { laterOf, startCensus } from './census';
import type { CveList } from './exploitation';

export interface Draft {
  /** By the key of their id. */
  readonly advisories: Map<string, string>;
  readonly lists: { exploited?: CveList; epss?: CveList };
  /** By feed: how many of its records were bad, and when it was last known to be current. */
  readonly feeds: Map<string, { skipped: number; asOf?: string }>;
}

function parse(line: string): Advisory {
  return JSON.parse(line) as Advisory;
}

/** All that the old store holds, but for the feeds that are about to be replaced. */
export function draftFrom(old: Tables | undefined, replaced: ReadonlySet<unknown>): Draft {
  const draft: Draft = { advisories: new Map(), lists: {}, feeds: new Map() };
  if (!old) return draft;
  for (const [key, line] of old.all('advisories')) {
    const advisory = parse(line);
    // A copy, since a slice would keep its whole block alive.
    if (!replaced.has(advisory.feed)) draft.advisories.set(key, JSON.stringify(advisory));
  }
  const { ecosystems, known_exploited: exploited, epss } = old.status;
  for (const { ecosystem, skipped, as_of: asOf } of ecosystems)
    if (!replaced.has(ecosystem)) draft.feeds.set(ecosystem, { skipped, asOf: asOf ?? undefined });
  if (exploited)
    draft.lists.exploited = { asOf: exploited.as_of, rows: new Map(old.all('exploited')) };
  if (epss) draft.lists.epss = { asOf: epss.as_of, rows: new Map(old.all('epss')) };
  return draft;
}

/** Feeds that share an id may each give only their own ecosystem's part of it. */
function keyIn({ id, feed }: Advisory): string {
  return feed === undefined ? idKey(id) : `${idKey(id)} ${feed}`;
}

/** Of two copies of a record, the one that was modified later stays. */
export function put({ advisories }: Draft, advisory: Advisory): void {
  const key = keyIn(advisory);
  const held = advisories.get(key);
  if (held !== undefined && (parse(held).modified ?? '') > (advisory.modified ?? '')) return;
  if (advisory.affected.length > 0 || advisory.withdrawn)
    advisories.set(key, JSON.stringify(advisory));
  else advisories.delete(key);
}

function* sortedRows(rows: ReadonlyMap<string, string> = new Map()): Rows {
  for (const key of [...rows.keys()].sort(compareText)) yield [key, rows.get(key) ?? ''];
}

function* listRows(lists: ReadonlyMap<string, string>): Rows {
  for (const [key, items] of sortedRows(lists)) yield [key, `[${items}]`];
}

function statusOf(list: CveList | undefined): FeedStatus | null {
  return list ? { count: list.rows.size, as_of: list.asOf } : null;
}

/** The tables to write, with the indexes from a package and from an id to the records. */
export function finish(
  { advisories, lists, feeds }: Draft,
  now: Date,
): { readonly tables: Record<TableName, Rows>; readonly status: StoreStatus } {
  const census = startCensus(now);
  const packages = new Map<string, string>();
  const aliases = new Map<string, string>();
  function list(index: Map<string, string>, keys: readonly string[], item: string): void {
    for (const key of new Set(keys))
      index.set(key, index.has(key) ? `${index.get(key) ?? ''},${item}` : item);
  }
  for (const [key, line] of sortedRows(advisories)) {
    const advisory = parse(line);
    const item = JSON.stringify(key);
    census.add(advisory);
    list(aliases, [advisory.id, ...(advisory.aliases ?? [])].map(idKey), item);
    const names = advisory.affected.flatMap(({ ecosystem, name }) => {
      const covered = coveredAs(ecosystem);
      return covered ? packageKey(covered, name) : [];
    });
    list(packages, names, item);
  }
  const ecosystems = census.ecosystems().map((one): EcosystemStatus => {
    const { skipped = 0, asOf } = feeds.get(one.ecosystem) ?? {};
    return { ...one, as_of: laterOf(one.as_of ?? undefined, asOf) ?? null, skipped };
  });
  return {
    tables: {
      advisories: sortedRows(advisories),
      packages: listRows(packages),
      aliases: listRows(aliases),
      exploited: sortedRows(lists.exploited?.rows),
      epss: sortedRows(lists.epss?.rows),
    },
    status: {
      advisories: census.total,
      ecosystems,
      known_exploited: statusOf(lists.exploited),
      epss: statusOf(lists.epss),
    },
  };
}
