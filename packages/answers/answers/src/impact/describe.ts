import { cite, section, type Section } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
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

export function describeImpact({
  changed,
  reached,
  projects,
  tests,
  owners,
  blind_spots: blind,
}: ImpactAnswer): Section[] {
  if (changed.length === 0) return section('', [['nothing has changed']]);
  return [
    ...section(`Changed (${changed.length})`, each(changed), SHOWN),
    ...section(`Reached through imports (${reached.length})`, each(reached), SHOWN),
    ...section(`Projects (${projects.length})`, each(projects), SHOWN),
    ...describeTests(tests),
    ...section(
      'Owners to ask',
      owners.map(({ name, files }) => [name, `${files.length} of the changed files`]),
    ),
    ...section(
      'Blind spots',
      blind.map(({ file, line, message }) => [
        file === undefined ? message : `${cite({ file, line })}: ${message}`,
      ]),
      8,
    ),
  ];
}
