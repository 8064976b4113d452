// A flaw is all the records that are aliases of each other, taken together.
import { compareText } from '@codegenie/probe-contract';
import { idKey, type Advisory } from '../advisory';
import type { Tables } from '../store/read';

/** Worst first. A flaw that nobody has rated is not a low one. */
export const SEVERITIES = ['critical', 'high', 'medium', 'unknown', 'low'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** The last three are RustSec's, and are warnings more than vulnerabilities. */
export type FlawKind = 'vulnerability' | 'malware' | 'unsound' | 'unmaintained' | 'notice';

export interface Flaw {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly kind: FlawKind;
  /** The advisory's own text. */
  readonly summary: string | null;
  readonly url: string | null;
  readonly severity: Severity;
  /** The highest CVSS base score of its records. */
  readonly score: number | null;
  /** Whether CISA lists it. Null if that list was not imported. */
  readonly known_exploited: boolean | null;
  /** The chance of exploitation within 30 days, from 0 to 1. */
  readonly epss: number | null;
}

/** The names that most people know come first. */
const PREFIXES = ['MAL-', 'CVE-', 'GHSA-'];
const INFORMATIONAL: readonly FlawKind[] = ['unsound', 'unmaintained', 'notice'];

function compareIds(a: string, b: string): number {
  const rank = (id: string): number => [...PREFIXES, ''].findIndex((one) => id.startsWith(one));
  return rank(a) - rank(b) || compareText(a, b);
}

export function idsOf(records: readonly Advisory[]): string[] {
  return [...new Set(records.flatMap(({ id, aliases = [] }) => [id, ...aliases]))];
}

function severityOf(score: number | null, records: readonly Advisory[]): Severity {
  if (score !== null) {
    if (score >= 9) return 'critical';
    return score >= 7 ? 'high' : score >= 4 ? 'medium' : 'low';
  }
  const ratings = records.map(({ rating }) => (rating === 'moderate' ? 'medium' : rating));
  return SEVERITIES.find((one) => one !== 'unknown' && ratings.includes(one)) ?? 'unknown';
}

function kindOf(own: readonly Advisory[]): FlawKind {
  if (own.some(({ id }) => id.startsWith('MAL-'))) return 'malware';
  const said = own.flatMap(({ affected }) => affected.map((entry) => entry.informational));
  return INFORMATIONAL.find((kind) => said.includes(kind)) ?? 'vulnerability';
}

function highest(values: readonly (number | undefined)[]): number | null {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? Math.max(...known) : null;
}

/** `own` are the records that name it, and the rest of the `family` lend what they lack. */
export function flawOf(
  own: readonly Advisory[],
  family: readonly Advisory[],
  tables: Tables,
): Flaw {
  const records = [...own.toSorted((a, b) => compareIds(a.id, b.id)), ...family];
  const [id = '', ...aliases] = idsOf(records);
  const cves = [id, ...aliases].map(idKey).filter((one) => one.startsWith('CVE-'));
  const kind = kindOf(own);
  const score = highest(records.map((record) => record.score));
  return {
    id,
    aliases: aliases.sort(compareIds),
    kind,
    summary: records.find(({ summary }) => summary)?.summary ?? null,
    url: records.find(({ url }) => url)?.url ?? null,
    severity: kind === 'malware' ? 'critical' : severityOf(score, records),
    score,
    known_exploited:
      tables.status.known_exploited &&
      cves.some((cve) => tables.get('exploited', cve) !== undefined),
    epss: highest(cves.flatMap((cve) => tables.get('epss', cve) ?? []).map(Number)),
  };
}
