// How well each definition of one file, and its code outside them, fits a task's words.
import type { Definition, Symbols } from '@codegenie/symbols';
import { wordsOf } from '../words';
import { bestRunOf, passageAround, type Shown } from './passages';
import type { Hit, Query, Searched } from './query';

export interface Match {
  readonly shown: Shown;
  /** Undefined for a passage. */
  readonly definition: Definition | undefined;
  readonly score: number;
  /** Its lines that hold some of the words, the best first. */
  readonly lines: readonly number[];
}

export interface Corpus {
  readonly symbols: Symbols;
  readonly read: (file: string) => string;
  /** Tests and examples count for less than the code that they are about, which counts for 1. */
  readonly weightOf: (file: string) => number;
}

type Rarity = ReadonlyMap<string, number>;

const WEIGHT = { name: 3, owner: 1, path: 0.8, file: 0.25, identifier: 8, noFunction: 0.6 };
const SATURATION = 1.2;
const USUAL_LINES = 25;

export function saturated(count: number, length: number): number {
  return (count * (SATURATION + 1)) / (count + SATURATION * (0.4 + 0.6 * length));
}

function isShown({ kind }: Definition): boolean {
  return kind !== 'field';
}

export function innermostAt(all: readonly Definition[], line: number): Definition | undefined {
  return all.findLast((one) => isShown(one) && one.first_line <= line && line <= one.last_line);
}

/** A line belongs to the innermost definition, and the comment above one to that. */
function hitsByOwner(searched: Searched, symbols: Symbols): Map<Definition | undefined, Hit[]> {
  const all = symbols.definedIn(searched.file);
  const ownerOf = (line: number): Definition | undefined => {
    const inner = innermostAt(all, line);
    const next = all.find((one) => one.first_line > line);
    return next &&
      next.first_line - line <= 12 &&
      symbols.parentOf(next) === inner &&
      isShown(next) &&
      !/function|method/.test(inner?.kind ?? '')
      ? next
      : inner;
  };
  const hits = new Map<Definition | undefined, Hit[]>();
  for (const [word, lines] of searched.lines)
    for (const line of lines) {
      const owner = ownerOf(line);
      if (!hits.get(owner)?.push([word, line])) hits.set(owner, [[word, line]]);
    }
  return hits;
}

function bestLinesOf(hits: readonly Hit[], rarity: Rarity): number[] {
  const byLine = new Map<number, number>();
  for (const [word, line] of hits)
    byLine.set(line, (byLine.get(line) ?? 0) + (rarity.get(word) ?? 0));
  return [...byLine].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([line]) => line);
}

function scoreOfWords(
  { first_line: first, last_line: last }: Shown,
  hits: readonly Hit[],
  words: { inName: readonly string[]; inOwner: readonly string[]; inPath: ReadonlySet<string> },
  rarity: Rarity,
): number {
  const { inName, inOwner, inPath } = words;
  const length = (last - first + 1) / USUAL_LINES;
  const covered = inName.filter((word) => rarity.has(word)).length / Math.max(1, inName.length);
  let score = 0;
  let found = 0;
  let total = 0;
  for (const [word, weight] of rarity) {
    const inBody = saturated(hits.filter(([one]) => one === word).length, Math.min(length, 4));
    const ofOwner = inOwner.includes(word) ? WEIGHT.owner : 0;
    const named = inName.includes(word) ? WEIGHT.name * (0.4 + 0.6 * covered) : ofOwner;
    score += weight * (inBody + named + (inPath.has(word) ? WEIGHT.path : 0));
    total += weight;
    if (inBody + named > 0) found += weight;
  }
  // One that has all of the words beats one that has a single word many times.
  return score * (0.5 + found / total);
}

export function matchesIn(
  searched: Searched,
  fileScore: number,
  query: Query,
  rarity: Rarity,
  { symbols, read, weightOf }: Corpus,
): Match[] {
  const { file, inPath } = searched;
  const hits = hitsByOwner(searched, symbols);
  function matchOf(shown: Shown, own: readonly Hit[], definition?: Definition): Match | [] {
    const isTyped = definition !== undefined && query.identifiers.has(definition.name);
    if (own.length === 0 && !isTyped) return [];
    const inName = wordsOf(definition?.name ?? '');
    const inOwner = wordsOf((definition && symbols.parentOf(definition)?.name) ?? '');
    const score =
      scoreOfWords(shown, own, { inName, inOwner, inPath }, rarity) +
      WEIGHT.file * fileScore +
      (isTyped ? WEIGHT.identifier * Math.max(...rarity.values()) * 0.5 : 0);
    const isCode = /^(?:function|method|constructor|property|test|macro)$/.test(shown.kind);
    const weight = weightOf(file) * (isCode || isTyped ? 1 : WEIGHT.noFunction);
    return { shown, definition, score: score * weight, lines: bestLinesOf(own, rarity) };
  }
  const matches = symbols.definedIn(file).flatMap((one) => matchOf(one, hits.get(one) ?? [], one));
  const loose = hits.get(undefined);
  const run = loose ? bestRunOf(loose, read(file), rarity) : [];
  if (run.length === 0) return matches;
  return matches.concat(matchOf(passageAround(file, read(file), bestLinesOf(run, rarity)), run));
}
