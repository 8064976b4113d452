import { cite, section, type Section } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import type { BlindSpot } from './blind-spots';
import type { ImpactAnswer, TestRun } from './impact';
import { shellLineOf, type TestCommand } from './runs';

const SHOWN = 15;
const AMONG_TESTS = /(?:^|\/)(?:tests?|specs?|__tests__)\/.*\.\w+$|[._](?:test|spec)\.\w+$/;
const LONGEST_SHOWN = 580;
const LONGEST_COPIED = 3800;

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

/** A runner that is not known may still run what lies among tests. */
function withoutTests({ changed, reached }: ImpactAnswer): string {
  const [first] = [...changed, ...reached].filter((file) => AMONG_TESTS.test(file));
  return first === undefined
    ? 'none found'
    : `not known: the change reaches ${first}, but no runner is known to run that`;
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

function unlistedLines({ unlisted = 0 }: ImpactAnswer): string[] {
  const tests = unlisted === 1 ? '1 other test' : `${unlisted} other tests`;
  return unlisted > 0
    ? [
        `No way was seen from the change to ${tests} nearby. There may be one, as by reflection: --wide lists them too.`,
      ]
    : [];
}

function unrunLines({ tests }: ImpactAnswer): string[] {
  const [first, ...more] = tests.flatMap(({ command, files }) => (command === null ? files : []));
  return first === undefined
    ? []
    : [`No command is known for ${first}${more.length > 0 ? ` and ${more.length} more` : ''}.`];
}

function commandRows(
  commands: readonly TestCommand[],
  longest: number,
  advice: string,
): string[][] {
  return commands.map((one) => {
    const line = shellLineOf(one);
    if (line.length <= longest) return [line];
    return [`${line.slice(0, 120).replace(/ \S*$/, '')} … (${one.files.length} files; ${advice})`];
  });
}

/** A command that is too long to read is left to `--format commands`. An agent only has to copy it. */
export function describeCommands(commands: readonly TestCommand[]): Section[] {
  const rows = commandRows(
    commands,
    LONGEST_SHOWN,
    'ask for the top few, or use --format commands',
  );
  return section('Commands', rows, SHOWN).map((one) => ({
    ...one,
    wideRows: () => commandRows(commands, LONGEST_COPIED, 'ask for the top few'),
  }));
}

/** For stderr, where the tests themselves go to a pipe. */
export function notesOn(answer: ImpactAnswer): string[] {
  return [
    ...partialLines(answer),
    ...unlistedLines(answer),
    ...unrunLines(answer),
    ...spotLines(answer.blind_spots).map((line) => `Blind spot: ${line}`),
  ];
}

export function describeImpact(answer: ImpactAnswer): Section[] {
  const { changed, symbols = [], ranked = [], reached, projects, owners } = answer;
  const rows = ranked.map(({ file, reason }) => [file, reason]);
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
    ...(ranked.length === 0 ? section('Tests to run', [[withoutTests(answer)]]) : []),
    ...section(`Tests to run (${ranked.length}), likeliest first`, head(rows)),
    ...section('', each([...partialLines(answer), ...unlistedLines(answer)])),
    ...describeCommands(answer.commands ?? []),
    ...section('', each(unrunLines(answer))),
    ...section('Blind spots', each(spotLines(answer.blind_spots)), 8),
    ...section('The other tests', each(ranked.slice(SHOWN).map(({ file }) => file)), 5),
    ...section(`Reached through imports (${reached.length})`, each(reached), SHOWN),
    ...section(`Projects (${projects.length})`, each(projects), SHOWN),
    ...section(
      'Owners to ask',
      owners.map(({ name, files }) => [name, `${files.length} of the changed files`]),
    ),
  ];
}
