// Puts the tests in the order in which they are likely to fail, each with the best reason to think so.
import { compareText } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probes/facts';
import type { Definition, Symbols } from '@codegenie/symbols';
import { posix } from 'node:path';
import { rarityAmong, wordsOf } from '../words';
import { callersOf, type Clue } from './callers';
import type { Evidence } from './evidence';
import type { Step } from './reach';

export type RankedTest = { readonly file: string; readonly reason: string };

interface Change {
  readonly files: readonly string[];
  readonly definitions: readonly Definition[];
  /** The files that uses lead to. */
  readonly reached: ReadonlyMap<string, Step>;
  /** Why each other test is listed. */
  readonly others: ReadonlyMap<string, string>;
}

const WEIGHT = { changed: 100, namesake: 1.5, sharedWords: 0.6, imports: 0.3, listed: 0.0001 };
const TEST_MARKS = /^(?:test|spec)_|[._-](?:test|spec|e2e)s?$|(?:Tests?|Spec|IT)$|^Test(?=[A-Z])/g;
/** As in `show.html.erb`. */
const RENDERED_AS = /\.(?:html|json|xml|text|blade)$/;
const VAGUE_NAME = /^(?:index|__init__|mod|main|lib)$/;
const VAGUE_FOLDERS = /(?:(?:^|\/)(?:__tests__|tests?|src)){1,3}$/;

/** What a file is about: `cart` for `cart.ts`, `cart/index.ts`, `CartTest.java` and `test_cart.py`. */
function subjectOf(file: string): string {
  const name = posix.parse(file).name.replace(TEST_MARKS, '').replace(RENDERED_AS, '');
  const folder = posix.basename(posix.dirname(file).replace(VAGUE_FOLDERS, ''));
  return wordsOf(VAGUE_NAME.test(name) ? folder : name).join(' ');
}

/** From 0 to 1: how much of one path's folders the other has too, apart from those that say "test" or "source". */
function nearness(a: string, b: string): number {
  const foldersOf = (file: string): Set<string> =>
    new Set(
      posix
        .dirname(file)
        .split('/')
        .filter((name) => !/^(?:src|main|lib|tests?|spec|__tests__|\.)$/.test(name)),
    );
  const ofA = foldersOf(a);
  const ofB = foldersOf(b);
  const shared = [...ofA].filter((name) => ofB.has(name)).length;
  return (1 + shared) / (1 + ofA.size + ofB.size - shared);
}

function namesakes(tests: readonly string[], weights: ReadonlyMap<string, number>): Clue[] {
  const bySubject = groupedBy(tests, subjectOf);
  return [...weights].flatMap(([source, weight]) =>
    (bySubject.get(subjectOf(source)) ?? []).map((file) => ({
      file,
      weight: WEIGHT.namesake * weight * (0.3 + 0.7 * nearness(source, file)),
      reason: `is named after ${source}`,
    })),
  );
}

function namesakesOfDefinitions(
  tests: readonly string[],
  definitions: readonly Definition[],
): Clue[] {
  const bySubject = groupedBy(tests, subjectOf);
  const weight = (WEIGHT.namesake * 0.7) / Math.sqrt(definitions.length);
  return definitions.flatMap(({ name, file: source }) => {
    const subject = wordsOf(name).join(' ');
    const named = subject === subjectOf(source) ? [] : (bySubject.get(subject) ?? []);
    return named.map((file) => ({
      file,
      weight: weight * nearness(source, file),
      reason: `is named after ${name}`,
    }));
  });
}

function sharedWords(
  tests: readonly string[],
  { files, definitions }: Change,
  { edits }: Evidence,
): Clue[] {
  const weights = new Map<string, number>();
  const note = (texts: readonly string[], weight: number): void => {
    for (const word of texts.flatMap(wordsOf))
      weights.set(word, Math.max(weights.get(word) ?? 0, weight));
  };
  note(
    files.flatMap((file) => edits?.get(file)?.added.slice(0, 200) ?? []),
    0.25,
  );
  note(
    files.map((file) => posix.dirname(file)),
    0.4,
  );
  note(
    definitions.map(({ qualified_name: name }) => name),
    0.6,
  );
  note(files.map(subjectOf), 1);
  const words = tests.map((file) => new Set(wordsOf(file.replace(/\.\w+$/, ''))));
  const rarity = rarityAmong(words);
  const rarest = Math.log(1 + tests.length / 2);
  const common = Math.log(2);
  return tests.flatMap((file, at) => {
    const own = [...(words[at] ?? [])].filter((word) => rarity(word) > common);
    const sum = (some: readonly string[], of: (word: string) => number): number =>
      some.reduce((total, word) => total + of(word) * rarity(word), 0);
    const matched = sum(own, (word) => weights.get(word) ?? 0);
    const weight =
      (WEIGHT.sharedWords * matched) /
      Math.sqrt(
        rarest *
          Math.max(
            rarest,
            sum(own, () => 1),
          ),
      );
    return matched > 0 ? { file, weight, reason: '' } : [];
  });
}

function reasonOf({ origin, distance, folder }: Step): string {
  if (folder !== undefined)
    return `${distance === 1 ? 'has' : 'reaches'} a string that may name the folder ${folder}`;
  return distance === 1 ? `uses ${origin}` : `reaches ${origin} in ${distance} steps`;
}

function importClues(tests: readonly string[], { reached, others }: Change): Clue[] {
  const byDistance = groupedBy(tests, (file) => String(reached.get(file)?.distance));
  return tests.map((file) => {
    const step = reached.get(file);
    if (!step) return { file, weight: WEIGHT.listed, reason: others.get(file) ?? '' };
    const { distance } = step;
    if (distance === 0) return { file, weight: WEIGHT.changed, reason: 'changed' };
    const rivals = byDistance.get(String(distance))?.length ?? 1;
    const weight = WEIGHT.imports / distance ** 2 / Math.sqrt(rivals);
    return { file, weight, reason: reasonOf(step) };
  });
}

function byWeight(clues: readonly Clue[]): RankedTest[] {
  return Array.from(
    groupedBy(clues, ({ file }) => file),
    ([file, all]) => {
      const [best] = all.filter(({ reason }) => reason !== '').sort((a, b) => b.weight - a.weight);
      return {
        file,
        reason: best?.reason ?? '',
        score: all.reduce((sum, { weight }) => sum + weight, 0),
      };
    },
  )
    .sort((a, b) => b.score - a.score || compareText(a.file, b.file))
    .map(({ file, reason }) => ({ file, reason }));
}

export function rankTests(
  tests: readonly string[],
  change: Change,
  evidence: Evidence,
): RankedTest[] {
  const listed = new Set(tests);
  const { symbols } = evidence;
  const callers = symbols && callersOf(symbols, change.definitions, (file) => listed.has(file));
  const sources = new Map([
    ...(callers?.files ?? []),
    ...change.files.map((file) => [file, 1] as const),
  ]);
  const clues = [
    ...importClues(tests, change),
    ...(callers?.clues ?? []),
    ...namesakes(tests, new Map([...sources].filter(([file]) => !listed.has(file)))),
    ...namesakesOfDefinitions(tests, change.definitions),
    ...sharedWords(tests, change, evidence),
  ];
  return byWeight(clues);
}

/** Only those that use these definitions or are named after their files. */
export function testsOfDefinitions(
  tests: readonly string[],
  definitions: readonly Definition[],
  symbols: Symbols,
): string[] {
  const listed = new Set(tests);
  const { clues, files } = callersOf(symbols, definitions, (file) => listed.has(file));
  const own = new Map([...files].filter(([file]) => !listed.has(file)));
  return byWeight([...clues, ...namesakes(tests, own)]).map(({ file }) => file);
}
