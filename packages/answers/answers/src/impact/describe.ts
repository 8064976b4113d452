import { cite, section, type Section } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import type { BlindSpot } from './blind-spots';
import type { ImpactAnswer, TestRun } from './impact';

const SHOWN = 15;

function each(texts: readonly string[]): string[][] {
  return texts.map((text) => [text]);
}

function commandOf({ command, run_in: folder }: TestRun): string {
  if (command === null) return 'no known command';
  return folder === null || folder === '.' ? command : `${command} (in ${folder})`;
}

export function describeTests(runs: readonly TestRun[]): Section[] {
  const sections = [...groupedBy(runs, commandOf)].flatMap(([command, same]) => {
    const files = same.flatMap((run) => run.files);
    return section(`Tests to run (${files.length}): ${command}`, each(files), SHOWN);
  });
  return sections.length > 0 ? sections : section('Tests to run', [['none found']]);
}

function spotLines(spots: readonly BlindSpot[]): string[] {
  return Array.from(
    groupedBy(spots, ({ message }) => message),
    ([message, [{ file, line }, ...more]]) => {
      const others = more.length > 0 ? ` and ${more.length} more` : '';
      return file === undefined ? message : `${cite({ file, line })}${others}: ${message}`;
    },
  );
}

function partialLines({ ranked = [], omitted = 0 }: ImpactAnswer): string[] {
  return omitted > 0
    ? [
        `This is partial: ${ranked.length} of ${ranked.length + omitted} tests. Run the rest before merging.`,
      ]
    : [];
}

/** For stderr, where the tests themselves go to a pipe. */
export function notesOn(answer: ImpactAnswer): string[] {
  return [
    ...partialLines(answer),
    ...spotLines(answer.blind_spots).map((line) => `Blind spot: ${line}`),
  ];
}

export function describeImpact(answer: ImpactAnswer): Section[] {
  const { changed, symbols = [], ranked = [], reached, projects, tests, owners } = answer;
  if (changed.length === 0) return section('', [['nothing has changed']]);
  // An agent's first page must hold tests, however many files have changed.
  const head = <Row>(rows: readonly Row[]): Row[] => rows.slice(0, SHOWN);
  const more = (count: number): string[][] =>
    count > SHOWN ? [[`… and ${count - SHOWN} more`]] : [];
  return [
    ...section(`Changed (${changed.length})`, [...each(head(changed)), ...more(changed.length)]),
    ...section(`Changed definitions (${symbols.length})`, [
      ...head(symbols).map((one) => [cite(one), one.qualified_name]),
      ...more(symbols.length),
    ]),
    ...section(
      'Likeliest tests',
      head(ranked).map(({ file, reason }) => [file, reason]),
    ),
    ...section('', each(partialLines(answer))),
    ...describeTests(tests),
    ...section('Blind spots', each(spotLines(answer.blind_spots)), 8),
    ...section(`Reached through imports (${reached.length})`, each(reached), SHOWN),
    ...section(`Projects (${projects.length})`, each(projects), SHOWN),
    ...section(
      'Owners to ask',
      owners.map(({ name, files }) => [name, `${files.length} of the changed files`]),
    ),
  ];
}
