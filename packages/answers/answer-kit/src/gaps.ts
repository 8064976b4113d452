// The third kind of answer, beside yes and no: what could not be seen, and what would settle it.
import { CodegenieError } from '@codegenie/errors';
import {
  groupedBy,
  recordedGaps,
  selectGaps,
  type Gap,
  type Question,
} from '@codegenie/probes/facts';
import { factsOf, type Knowledge } from './knowledge';
import { cite, type Section } from './sections';

export type { Gap };

/** An answer, with the gaps that could change it. */
export type WithGaps<Result> = Result & { readonly gaps: readonly Gap[] };

/** Gaps that differ only in their files, as people read them. */
export interface Notice {
  readonly message: string;
  readonly remedy: string;
  /** The first few. They are repository text. */
  readonly places: readonly string[];
  /** How many files there are besides. */
  readonly more: number;
}

const SHOWN_PLACES = 3;

/** What was asked for was not found, but may be in what could not be read. */
export class NotKnownError extends CodegenieError {
  readonly gaps: readonly Gap[];

  constructor(message: string, hint: string, gaps: readonly Gap[]) {
    super('NOT_FOUND', message, hint);
    this.gaps = gaps;
  }
}

/** The gaps that could change the answer to a question. Most need the `gaps` probe to have run. */
export function gapsFor(knowledge: Knowledge, question: Question): Gap[] {
  const { outputs, roleOf = (): 'main' => 'main', outside = [] } = knowledge;
  // It throws if the probe failed, which would otherwise pass for having no gaps.
  if (outputs.gaps) factsOf(knowledge, 'gaps');
  return selectGaps([...outside, ...recordedGaps(outputs, roleOf)], question);
}

export function noticesOf(gaps: readonly Gap[]): Notice[] {
  const alike = groupedBy(gaps, ({ message, remedy }) => `${message}\0${remedy}`);
  return Array.from(alike.values(), (same) => {
    const places = same.slice(0, SHOWN_PLACES).map(cite);
    const total = same.reduce((sum, { files = 1 }) => sum + files, 0);
    const [{ message, remedy }] = same;
    return { message, remedy, places, more: total - places.length };
  });
}

function headingOf({ message, places, more }: Notice, quote: (text: string) => string): string {
  const rest = more > 0 ? ` and ${more} more` : '';
  return `Not known: ${message} (${places.map((place) => quote(place)).join(', ')}${rest})`;
}

/** One line for each notice. `quote` is given each file's name. */
export function sentencesOf(
  gaps: readonly Gap[],
  quote: (text: string) => string = String,
): string[] {
  return noticesOf(gaps).map(
    (notice) => `${headingOf(notice, quote)}. To settle it, ${notice.remedy}.`,
  );
}

export function describeGaps(gaps: readonly Gap[] = []): Section[] {
  return noticesOf(gaps).map((notice) => ({
    title: headingOf(notice, String),
    rows: [[`to settle it, ${notice.remedy}`]],
  }));
}
