// Which ecosystems a set of advisories can answer for, and how old each is.
import type { Advisory } from '../advisory';
import { coveredAs, FEEDS } from '../ecosystems';
import type { EcosystemStatus } from '../store/layout';

const DAY_MS = 86_400_000;

interface Tally {
  count: number;
  isCovered: boolean;
  newestOfFeed?: string;
  newest?: string;
}

export function laterOf(a: string | undefined, b: string | undefined): string | undefined {
  return (a ?? '') >= (b ?? '') ? a : b;
}

export interface Census {
  add(advisory: Advisory): void;
  readonly total: number;
  ecosystems(): Omit<EcosystemStatus, 'skipped'>[];
}

export function startCensus(now: Date): Census {
  // One record with a date in the future would keep old data from ever looking old.
  const latest = new Date(now.getTime() + DAY_MS).toISOString();
  const tallies = new Map(
    FEEDS.map((name): [string, Tally] => [name, { count: 0, isCovered: false }]),
  );
  let total = 0;
  return {
    get total(): number {
      return total;
    },
    add({ affected, feed, modified, withdrawn }): void {
      const names = new Set(affected.map(({ ecosystem }) => coveredAs(ecosystem)?.osv));
      const date = modified !== undefined && modified <= latest ? modified : undefined;
      const count = withdrawn ? 0 : 1;
      total += count;
      for (const [name, tally] of tallies) {
        if (!names.has(name)) continue;
        tally.count += count;
        // Go's feed has records that name a Maven package too, and is no source for Maven.
        if (feed !== name && (feed !== undefined || names.size > 1)) continue;
        tally.isCovered = true;
        tally.newest = laterOf(tally.newest, date);
        if (feed === name) tally.newestOfFeed = laterOf(tally.newestOfFeed, date);
      }
    },
    ecosystems: () =>
      [...tallies]
        .filter(([, { isCovered }]) => isCovered)
        .map(([ecosystem, { count, newestOfFeed, newest }]) => ({
          ecosystem,
          count,
          as_of: newestOfFeed ?? newest ?? null,
        })),
  };
}
