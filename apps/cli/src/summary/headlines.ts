import type { JsonObject } from '@codegenie/probe-contract';
import { numberOf, rowsOf, textOf, totalOf } from './fields';

/** A label and the phrases after it, most telling first. */
export type Headline = readonly [label: string, phrases: readonly string[]];

const NOT_FACTS = /^(?:confidence|warnings|errors|.*_omitted)$/;

function languages(summary: JsonObject): Headline[] {
  const rows = rowsOf(summary.languages);
  const total = rows.reduce((sum, row) => sum + numberOf(row.bytes), 0) || 1;
  const share = (row: JsonObject): string => {
    const percent = (100 * numberOf(row.bytes)) / total;
    return percent < 1 ? '<1' : percent.toFixed(0);
  };
  return [['languages', rows.map((row) => `${textOf(row.name)} ${share(row)}%`)]];
}

const BY_PROBE = new Map<string, (summary: JsonObject) => Headline[]>([
  ['language_detection', languages],
]);

function anyFacts(probe: string, summary: JsonObject): Headline[] {
  const facts = Object.entries(summary).filter(([key]) => !NOT_FACTS.test(key));
  return [
    [
      probe,
      facts.map(
        ([key, value]) =>
          `${key}: ${Array.isArray(value) ? totalOf(summary, key) : JSON.stringify(value)}`,
      ),
    ],
  ];
}

export function headlinesOf(probe: string, summary: JsonObject): Headline[] {
  return BY_PROBE.get(probe)?.(summary) ?? anyFacts(probe, summary);
}
