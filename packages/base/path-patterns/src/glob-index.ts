// Trying every pattern of a long list on every path costs patterns × paths. Instead, each glob is
// filed under the rarest text that it spells out, and a path tries only those whose text it holds.

/** Below this, trying every glob is quicker than looking any up. */
const FEW_GLOBS = 32;

type Place = 'whole' | 'start' | 'end' | 'inside';

/** Text that one name of every matching path must hold. */
type Clue = { readonly place: Place; readonly text: string };

const CLASS = Symbol('[…]');

/** The runs of plain text between a segment's wildcards, so a segment without any has one run. */
function runsOf(segment: string): string[] {
  const runs = [''];
  const tokens: string[] = segment.match(/\\[^]|[^]/g) ?? [];
  // Where a class ends is the matcher's business: nothing up to the last bracket is taken for text.
  const opening = tokens.indexOf('[');
  const closing = tokens.findLastIndex((token) => token.endsWith(']'));
  const hasClass = opening >= 0 && closing > opening;
  const parts = hasClass
    ? [...tokens.slice(0, opening), CLASS, ...tokens.slice(closing + 1)]
    : tokens;
  for (const part of parts) {
    if (typeof part === 'symbol' || part === '*' || part === '?') runs.push('');
    else runs.push((runs.pop() ?? '') + part.slice(-1));
  }
  return runs;
}

function placeOf(position: number, count: number): Place {
  if (count === 1) return 'whole';
  if (position === 0) return 'start';
  return position === count - 1 ? 'end' : 'inside';
}

function cluesOf(glob: string): Clue[] {
  return glob
    .split('/')
    .flatMap((segment) =>
      runsOf(segment).flatMap((text, position, runs) =>
        text === '' ? [] : [{ place: placeOf(position, runs.length), text }],
      ),
    );
}

function keyOf(place: Place, text: string): string {
  return `${place}/${text}`;
}

function rarestClues(globs: readonly string[]): (Clue | undefined)[] {
  const clues = globs.map(cluesOf);
  const counts = new Map<string, number>();
  const countOf = ({ place, text }: Clue): number => counts.get(keyOf(place, text)) ?? 0;
  for (const clue of clues.flat()) counts.set(keyOf(clue.place, clue.text), countOf(clue) + 1);
  return clues.map(
    (own) => own.sort((a, b) => countOf(a) - countOf(b) || b.text.length - a.text.length)[0],
  );
}

/** The parts of a name that could be a clue of this place and length. */
function partsOf(name: string, place: Place, length: number): string[] {
  if (length > name.length) return [];
  if (place === 'start') return [name.slice(0, length)];
  if (place === 'end') return [name.slice(-length)];
  return Array.from({ length: name.length - length + 1 }, (_, at) => name.slice(at, at + length));
}

/**
 * Gives a function from a path to the items whose glob may match it, in their order. It leaves out
 * no match, and the caller tests the rest. Braces in a glob are plain text.
 */
export function indexByGlob<Item>(
  items: readonly Item[],
  globOf: (item: Item) => string,
): (path: string) => readonly Item[] {
  if (items.length <= FEW_GLOBS) return () => items;
  const withoutClue: number[] = [];
  const filed = new Map<string, number[]>();
  const shapes = new Map<string, { place: Place; length: number }>();
  rarestClues(items.map(globOf)).forEach((clue, position) => {
    if (!clue) return void withoutClue.push(position);
    const { place, text } = clue;
    const positions = filed.get(keyOf(place, text));
    if (positions) positions.push(position);
    else filed.set(keyOf(place, text), [position]);
    if (place !== 'whole') shapes.set(`${place} ${text.length}`, { place, length: text.length });
  });
  return (path) => {
    const found = new Set(withoutClue);
    const lookUp = (place: Place, text: string): void => {
      for (const position of filed.get(keyOf(place, text)) ?? []) found.add(position);
    };
    for (const name of path.split('/')) {
      lookUp('whole', name);
      for (const { place, length } of shapes.values())
        for (const part of partsOf(name, place, length)) lookUp(place, part);
    }
    return [...found]
      .sort((a, b) => a - b)
      .flatMap((position) => items.slice(position, position + 1));
  };
}
