// From an OSV record (schema 1.7) to what is kept of it. What decides a match has to be well formed,
// or the record is bad. Anything else that is malformed is only dropped.
import { err, ok, type Result } from '@codegenie/errors';
import { versionOrder } from '@codegenie/versions';
import * as z from 'zod';
import type { Advisory, Affected, EventKind, RangeEvent } from '../advisory';
import { coveredByOsv, type Covered } from '../ecosystems';
import { holds, intervalsOf } from '../matching/intervals';
import { affectedCodeOf } from './affected-code';
import { highestScore } from './cvss';

const ID = /^[a-z\d][\w.:-]{0,127}$/i;
const EVENT_KINDS: readonly EventKind[] = ['introduced', 'fixed', 'last_affected', 'limit'];
const LONGEST_SUMMARY = 300;
const LONGEST_URL = 500;

function ifValid<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.optional().catch(undefined);
}

const text = ifValid(z.string());
const severities = ifValid(z.array(z.object({ score: z.string() })));

const event = z
  .partialRecord(z.enum(EVENT_KINDS), z.string().nullable())
  .refine((one) => Object.values(one).some((version) => version !== null), 'an event is empty');

const affectedEntry = z.object({
  package: z.object({ ecosystem: z.string(), name: z.string().min(1) }).nullish(),
  ranges: z.array(z.object({ type: z.string(), events: z.array(event) })).nullish(),
  versions: z.array(z.string()).nullish(),
  severity: severities,
  ecosystem_specific: z.unknown().optional(),
  database_specific: ifValid(z.object({ informational: text })),
});

const record = z.object({
  id: z.string().regex(ID),
  modified: text,
  published: text,
  withdrawn: text,
  aliases: ifValid(z.array(z.string())),
  summary: text,
  details: text,
  severity: severities,
  affected: z.array(affectedEntry).nullish(),
  references: ifValid(z.array(z.object({ type: text, url: text }))),
  database_specific: ifValid(z.object({ severity: text, url: text })),
});

type OsvRecord = z.infer<typeof record>;

function eventsOf(events: readonly z.infer<typeof event>[]): RangeEvent[] {
  return events.flatMap((one) =>
    EVENT_KINDS.flatMap((kind): RangeEvent[] => {
      const version = one[kind];
      return typeof version === 'string' ? [[kind, version]] : [];
    }),
  );
}

function unlessEmpty<Item>(items: readonly Item[] | null | undefined): readonly Item[] | undefined {
  return items?.length ? items : undefined;
}

/** OSV spells out every release in a range, which for PyPI and Maven is most of the data. */
function outsideRanges(
  versions: readonly string[],
  ranges: readonly RangeEvent[][],
  ecosystem: Covered,
): string[] {
  const order = versionOrder(ecosystem.versions);
  const intervals =
    versions.length > 0 ? ranges.flatMap((one) => intervalsOf(one, order) ?? []) : [];
  return versions.filter((version) => !intervals.some((one) => holds(one, version, order)));
}

function affectedOf(entry: z.infer<typeof affectedEntry>): Affected[] {
  const ecosystem = entry.package && coveredByOsv(entry.package.ecosystem);
  if (!entry.package || !ecosystem) return [];
  const ranges = (entry.ranges ?? [])
    .filter(({ type, events }) => type !== 'GIT' && events.length > 0)
    .map(({ events }) => eventsOf(events));
  return [
    {
      ecosystem: ecosystem.id,
      name: entry.package.name,
      ranges: unlessEmpty(ranges),
      versions: unlessEmpty(outsideRanges(entry.versions ?? [], ranges, ecosystem)),
      code: unlessEmpty(affectedCodeOf(entry.ecosystem_specific)),
      informational: entry.database_specific?.informational,
    },
  ];
}

/** One line. PyPA's records have only details. */
function summaryOf({ summary, details }: OsvRecord): string | undefined {
  const line = (summary || details)
    ?.slice(0, 4 * LONGEST_SUMMARY)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (!line || line.length <= LONGEST_SUMMARY) return line || undefined;
  return `${line.slice(0, LONGEST_SUMMARY).replace(/[\ud800-\udbff]$/, '')}…`;
}

function urlOf({ database_specific: specific, references }: OsvRecord): string | undefined {
  const advisories = references?.filter(({ type }) => type === 'ADVISORY') ?? [];
  const [url] = [specific?.url, ...advisories.map((one) => one.url)].filter(
    (one) => one?.startsWith('https://') && one.length <= LONGEST_URL && URL.canParse(one),
  );
  return url && new URL(url).href;
}

/** Go's database writes the year 1 for "not known". */
export function isoTime(written: string | undefined): string | undefined {
  const time = /^[2-9]\d{3}-\d\d-\d\d/.test(written ?? '') ? Date.parse(written ?? '') : NaN;
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** Its `affected` is empty if it is about no ecosystem that can be matched. */
export function advisoryOf(json: unknown, feed: string | undefined): Result<Advisory, string> {
  const parsed = record.safeParse(json);
  if (!parsed.success) {
    const where = parsed.error.issues[0]?.path.join('.');
    return err(`it is not an OSV record${where ? `: see its ${where}` : ''}`);
  }
  const { id, aliases, affected, severity, database_specific: specific } = parsed.data;
  const vectors = [severity, ...(affected ?? []).map((entry) => entry.severity)];
  return ok({
    id,
    aliases: unlessEmpty(aliases?.filter((alias) => alias !== id && ID.test(alias))),
    summary: summaryOf(parsed.data),
    modified: isoTime(parsed.data.modified) ?? isoTime(parsed.data.published),
    score: highestScore(vectors.flatMap((some) => some ?? []).map(({ score }) => score)),
    rating: specific?.severity?.slice(0, 20).toLowerCase(),
    url: urlOf(parsed.data),
    withdrawn: parsed.data.withdrawn ? true : undefined,
    feed,
    affected: (affected ?? []).flatMap(affectedOf),
  });
}
