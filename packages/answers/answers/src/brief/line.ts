// What every section of the brief is made with.
import { isWithin, type Knowledge } from '@codegenie/answer-kit';
import { depthOf, mainOf, sortedBy } from '@codegenie/probes/facts';
import { code } from '../markdown';

/** A line of the brief. When the budget is short, those of the highest `cost` go first. */
export interface Line {
  readonly heading: string;
  readonly text: string;
  readonly cost: number;
}

export interface Subject {
  readonly knowledge: Knowledge;
  /** The folder that the brief is about. */
  readonly folder: string;
  /** Leave out whatever an ordinary edit would change: ranks, signatures, counts and line numbers. */
  readonly isStable: boolean;
}

type Placed = Parameters<typeof mainOf>[0][number] & { readonly file: string };

const MOST_IN_A_LIST = 10;

/** Each further line of a section is worth less than the one before. */
export function lines(
  heading: string,
  first: number,
  step: number,
  texts: readonly string[],
): Line[] {
  return texts.map((text, index) => ({ heading, text: `- ${text}`, cost: first + step * index }));
}

export function list(texts: readonly string[], most: number = MOST_IN_A_LIST): string {
  return [
    ...texts.slice(0, most).map((text) => code(text)),
    ...(texts.length > most ? ['…'] : []),
  ].join(', ');
}

export function labelled(label: string, texts: readonly string[], most?: number): string[] {
  return texts.length > 0 ? [`${label}: ${list(texts, most)}`] : [];
}

export function fileCount(count: number): string {
  return `${count} ${count === 1 ? 'file' : 'files'}`;
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** The rows in the subject's folder, nearest first. In a brief on the whole repository, the main ones alone. */
export function near<Row extends Placed>({ folder }: Subject, rows: readonly Row[]): Row[] {
  const inside = rows.filter(({ file }) => isWithin(folder, file));
  const main = mainOf(inside);
  return sortedBy(folder === '.' || main.length > 0 ? main : inside, ({ file }) => [depthOf(file)]);
}
