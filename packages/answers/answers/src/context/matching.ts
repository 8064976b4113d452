// Which definitions a task's words are about. Files are scored first, by their text and path, and then the
// definitions in the best of them. Both follow BM25: a rare word counts more, and a long text less.
import type { Definition, Symbols } from '@codegenie/symbols';
import { wordsOf } from '../words';
import { finderOf, search, type Query, type Searched } from './query';

export interface Match {
  readonly definition: Definition;
  readonly score: number;
  /** Its lines that hold some of the words, the best first. */
  readonly lines: readonly number[];
}

export interface Corpus {
  readonly symbols: Symbols;
  readonly read: (file: string) => string;
  /** Tests and examples count for less than the code that they are about. */
  readonly weightOf: (file: string) => number;
}

const MOST_FILES = 40;
const WEIGHT = { name: 3, owner: 1, path: 0.8, documentation: 0.8, file: 0.25, identifier: 8 };
const SATURATION = 1.2;
const USUAL_LINES = 25;
function saturated(count: number, length: number): number {
  return (count * (SATURATION + 1)) / (count + SATURATION * (0.4 + 0.6 * length));
}

function matchesIn(
  searched: Searched,
  fileScore: number,
  query: Query,
  rarity: ReadonlyMap<string, number>,
  { symbols, weightOf }: Corpus,
): Match[] {
  const all = symbols.definedIn(searched.file);
  const isShown = ({ kind }: Definition): boolean => kind !== 'field';
  // A line belongs to the innermost definition, and the comment above one to that.
  const ownerOf = (line: number): Definition | undefined => {
    const inner = all.findLast(
      (one) => isShown(one) && one.first_line <= line && line <= one.last_line,
    );
    const next = all.find((one) => one.first_line > line);
    return next &&
      next.first_line - line <= 12 &&
      symbols.parentOf(next) === inner &&
      isShown(next) &&
      !/function|method/.test(inner?.kind ?? '')
      ? next
      : inner;
  };
  const total = [...rarity.values()].reduce((sum, weight) => sum + weight, 0);
  const hits = new Map<Definition | undefined, [word: string, line: number][]>();
  for (const [word, lines] of searched.lines)
    for (const line of lines)
      if (!hits.get(ownerOf(line))?.push([word, line])) hits.set(ownerOf(line), [[word, line]]);
  return all.flatMap((definition) => {
    const own = hits.get(definition) ?? [];
    const inName = wordsOf(definition.name);
    const inOwner = wordsOf(symbols.parentOf(definition)?.name ?? '');
    const length = (definition.last_line - definition.first_line + 1) / USUAL_LINES;
    const covered = inName.filter((word) => rarity.has(word)).length / Math.max(1, inName.length);
    let score = 0;
    let found = 0;
    for (const [word, weight] of rarity) {
      const inBody = saturated(own.filter(([one]) => one === word).length, Math.min(length, 4));
      const named = inName.includes(word)
        ? WEIGHT.name * (0.4 + 0.6 * covered)
        : inOwner.includes(word)
          ? WEIGHT.owner
          : 0;
      score += weight * (inBody + named + (searched.inPath.has(word) ? WEIGHT.path : 0));
      if (inBody + named > 0) found += weight;
    }
    // One that has all of the words beats one that has a single word many times.
    score *= 0.5 + found / total;
    const isTyped = query.identifiers.has(definition.name);
    if (own.length === 0 && !isTyped) return [];
    score +=
      WEIGHT.file * fileScore +
      (isTyped ? WEIGHT.identifier * Math.max(...rarity.values()) * 0.5 : 0);
    const byLine = new Map<number, number>();
    for (const [word, line] of own)
      byLine.set(line, (byLine.get(line) ?? 0) + (rarity.get(word) ?? 0));
    const lines = [...byLine].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([line]) => line);
    const isCode = /^(?:function|method|constructor|property|test|macro)$/.test(definition.kind);
    return {
      definition,
      score: score * weightOf(searched.file) * (isCode || isTyped ? 1 : 0.6),
      lines,
    };
  });
}

/** The best first. */
export function matchDefinitions(query: Query, corpus: Corpus): Match[] {
  if (query.words.length === 0) return [];
  const { symbols, read, weightOf } = corpus;
  const find = finderOf(query.words);
  const files = symbols.files.map((file) => search(file, read(file), find));
  const usualSize = files.reduce((sum, { size }) => sum + size, 0) / files.length;
  const rarity = new Map(
    query.words.map((word) => {
      const count = files.filter(({ lines }) => lines.has(word)).length;
      return [word, Math.log(1 + (files.length - count + 0.5) / (count + 0.5))];
    }),
  );
  const defining = new Set(
    [...query.identifiers]
      .flatMap((name) => symbols.named(name).slice(0, MOST_FILES))
      .map(({ file }) => file),
  );
  const scored = files.map((searched) => {
    let score = 0;
    for (const [word, weight] of rarity)
      score +=
        weight *
        (saturated(searched.lines.get(word)?.length ?? 0, searched.size / usualSize) +
          (searched.inPath.has(word) ? 2 : 0));
    return {
      searched,
      score,
      rank: score * weightOf(searched.file) * (defining.has(searched.file) ? 3 : 1),
    };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST_FILES)
    .flatMap(({ searched, score }) => matchesIn(searched, score, query, rarity, corpus))
    .sort((a, b) => b.score - a.score);
}

/** Lifts a match by the best of the other matches that it calls or is called by. */
export function withNeighbours(matches: readonly Match[], symbols: Symbols): Match[] {
  const leading = matches.slice(0, 30);
  const scores = new Map(leading.map(({ definition, score }) => [definition, score]));
  const lifts = new Map<Definition, number>();
  for (const { definition, score } of leading) {
    for (const { callee, certainty } of symbols.callees(definition)) {
      const other =
        typeof callee === 'string' || certainty !== 'exact' || callee === definition
          ? undefined
          : scores.get(callee);
      if (other === undefined || typeof callee === 'string') continue;
      lifts.set(callee, Math.max(lifts.get(callee) ?? 0, score));
      lifts.set(definition, Math.max(lifts.get(definition) ?? 0, other));
    }
  }
  return matches
    .map((one) => ({ ...one, score: one.score + 0.12 * (lifts.get(one.definition) ?? 0) }))
    .sort((a, b) => b.score - a.score);
}
