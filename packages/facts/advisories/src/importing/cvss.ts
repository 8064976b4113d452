import type * as Calculator from 'ae-cvss-calculator';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- Node finds no named exports in its bundle
const { Cvss2, Cvss3P0, Cvss3P1, Cvss4P0 } = require('ae-cvss-calculator') as typeof Calculator;

const LONGEST_VECTOR = 400;

/** A few thousand vectors serve all advisories. */
const scores = new Map<string, number | undefined>();

function calculate(vector: string): number | undefined {
  const kinds = { 'CVSS:4.0': Cvss4P0, 'CVSS:3.1': Cvss3P1, 'CVSS:3.0': Cvss3P0, 'AV:': Cvss2 };
  const [, Kind] = Object.entries(kinds).find(([start]) => vector.startsWith(start)) ?? [];
  try {
    const parsed = Kind && vector.length <= LONGEST_VECTOR ? new Kind(vector) : undefined;
    if (!parsed?.isBaseFullyDefined()) return undefined;
    const { base, overall } = parsed.calculateScores();
    return base ?? overall;
  } catch {
    return undefined;
  }
}

function scoreOf(vector: string): number[] {
  if (!scores.has(vector)) scores.set(vector, calculate(vector));
  const score = scores.get(vector);
  return score === undefined ? [] : [score];
}

/** The highest base score. Version 2 has another scale, and counts only where there is no later one. */
export function highestScore(vectors: readonly string[]): number | undefined {
  const later = vectors.filter((vector) => vector.startsWith('CVSS:')).flatMap(scoreOf);
  const all = later.length > 0 ? later : vectors.flatMap(scoreOf);
  return all.length > 0 ? all.reduce((a, b) => Math.max(a, b)) : undefined;
}
