// The next store while it is put together.
import { compareText } from '@codegenie/probe-contract';
import { idKey, type Advisory } from '../advisory';
import { coveredAs, packageKey } from '../ecosystems';
import type { EcosystemStatus, FeedStatus, StoreStatus, TableName } from '../store/layout';
import type { Tables } from '../store/read';
import type { Rows } from '../store/write';
import { laterOf, startCensus } from './census';
import type { CveList } from './exploitation';
import { newLineMap, type LineMap } from './line-map';

export interface Draft {
  /** By the key of their id. */
  readonly advisories: LineMap;
  readonly lists: { exploited?: CveList; epss?: CveList };
  /** By feed: how many of its records were bad, and when it was last known to be current. */
  readonly feeds: Map<string, { skipped: number; asOf?: string }>;
}

function parse(line: string): Advisory {
  return JSON.parse(line) as Advisory;
}

/** All that the old store holds, but for the feeds that are about to be replaced. */
export function draftFrom(old: Tables | undefined, replaced: ReadonlySet<unknown>): Draft {
  const draft: Draft = { advisories: newLineMap(), lists: {}, feeds: new Map() };
  if (!old) return draft;
  for (const [key, line] of old.all('advisories'))
    if (!replaced.has(parse(line).feed)) draft.advisories.set(key, line);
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

/** From each of the records' keys of one kind to the records. It is built only when it is written. */
function* indexRows(advisories: LineMap, keysOf: (advisory: Advisory) => string[]): Rows {
  const index = new Map<string, string | string[]>();
  for (const [record, line] of advisories.sorted()) {
    for (const key of new Set(keysOf(parse(line)))) {
      // Most keys have one record, and a list for each would double the memory.
      const held = index.get(key);
      if (Array.isArray(held)) held.push(record);
      else index.set(key, held === undefined ? record : [held, record]);
    }
  }
  for (const key of [...index.keys()].sort(compareText))
    yield [key, JSON.stringify([index.get(key)].flat())];
}

function packagesOf({ affected }: Advisory): string[] {
  return affected.flatMap(({ ecosystem, name }) => {
    const covered = coveredAs(ecosystem);
    return covered ? packageKey(covered, name) : [];
  });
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
  for (const [, line] of advisories.sorted()) census.add(parse(line));
  const ecosystems = census.ecosystems().map((one): EcosystemStatus => {
    const { skipped = 0, asOf } = feeds.get(one.ecosystem) ?? {};
    return { ...one, as_of: laterOf(one.as_of ?? undefined, asOf) ?? null, skipped };
  });
  return {
    tables: {
      advisories: advisories.sorted(),
      packages: indexRows(advisories, packagesOf),
      aliases: indexRows(advisories, ({ id, aliases = [] }) => [id, ...aliases].map(idKey)),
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
