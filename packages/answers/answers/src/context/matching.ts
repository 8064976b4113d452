// Which definitions a task's words are about. Files are scored first, by their text and path, and then the
// definitions in the best of them. Both follow BM25: a rare word counts more, and a long text less.
import type { Definition, Symbols } from '@codegenie/symbols';
import { phrasesIn, placesIn, quoteFinder, type Cited } from './cited';
import { passageAround } from './passages';
import { finderOf, search, type Query } from './query';
import { innermostAt, matchesIn, saturated, type Corpus, type Match } from './scoring';

const MOST_FILES = 40;

function matchAt({ file, line }: Cited, { symbols, read }: Corpus): Omit<Match, 'score'> | [] {
  const definition = innermostAt(symbols.definedIn(file), line);
  const shown = definition ?? passageAround(file, read(file), [line]);
  return line > 0 && line <= shown.last_line ? { shown, definition, lines: [line] } : [];
}

/** What is cited comes before all that only has the words, and keeps its cited lines. */
function withCited(matches: readonly Match[], cited: readonly Cited[], corpus: Corpus): Match[] {
  const lowest = 2 * (matches[0]?.score ?? 1);
  const first: Match[] = [];
  for (const [at, match] of cited.flatMap((one) => matchAt(one, corpus)).entries()) {
    const known = first.findIndex(({ shown }) => shown === match.shown);
    const earlier = first[known];
    if (earlier) first[known] = { ...earlier, lines: [...earlier.lines, ...match.lines] };
    else first.push({ ...match, score: lowest * 2 ** (cited.length - at) });
  }
  const taken = new Set(first.map(({ shown }) => shown));
  return [...first, ...matches.filter(({ shown }) => !taken.has(shown))];
}

/** The best first. */
export function matchDefinitions(query: Query, corpus: Corpus): Match[] {
  if (query.words.length === 0) return [];
  const { symbols, read, weightOf } = corpus;
  const find = finderOf(query.words);
  const quotes = quoteFinder(phrasesIn(query.text));
  const files = symbols.files.map((file) => {
    const text = read(file);
    if (weightOf(file) === 1) quotes.search(file, text);
    return search(file, text, find);
  });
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
  const matches = scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST_FILES)
    .flatMap(({ searched, score }) => matchesIn(searched, score, query, rarity, corpus))
    .sort((a, b) => b.score - a.score);
  return withCited(matches, [...placesIn(query.text, symbols.files), ...quotes.found()], corpus);
}

/** Lifts a match by the best of the other matches that it calls or is called by. */
export function withNeighbours(matches: readonly Match[], symbols: Symbols): Match[] {
  const leading = matches
    .slice(0, 30)
    .flatMap(({ definition, score }) => (definition ? { definition, score } : []));
  const scores = new Map(leading.map(({ definition, score }) => [definition, score]));
  const lifts = new Map<Definition | undefined, number>();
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
