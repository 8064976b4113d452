import {
  cite,
  factsOf,
  filesNamed,
  projectFinder,
  section,
  type Knowledge,
  type Project,
  type Section,
} from '@codegenie/answer-kit';
import { CodegenieError } from '@codegenie/errors';
import type { BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import type { Import } from './impact/dependents';
import { describeTests } from './impact/describe';
import type { Evidence } from './impact/evidence';
import { impactOf, type TestRun } from './impact/impact';
import { selectTests } from './impact/selection';
import { ownerCells, ownerFinder, type Owned } from './owners';
import { possibleUsersOf } from './possible-users';

export type FileAnswer = Owned & {
  /** Null for a file whose imports are not read. */
  readonly language: string | null;
  /** Those of the nearest folder that has any: usually one. */
  readonly projects: readonly Pick<Project, 'path' | 'name' | 'ecosystem' | 'commands' | 'file'>[];
  readonly exports: BuiltInFacts['code_map']['files'][number]['exports'];
  readonly imports: readonly Import[];
  readonly importers: readonly Import[];
  /** The other files that name it, as by a string, a pattern or an alias that is not read. */
  readonly possible_users?: readonly string[];
  readonly tests: readonly TestRun[];
};

const SHOWN = 25;

/** With `evidence`, it finds more of the tests that `impact` would. */
export function file(knowledge: Knowledge, typed: string, evidence: Evidence = {}): FileAnswer {
  const [path = ''] = filesNamed(knowledge, [typed]);
  if (path !== posix.normalize(typed))
    throw new CodegenieError(
      'NOT_FOUND',
      `"${typed}" is a folder`,
      `name a file in it, such as "${path}"`,
    );
  const { files, imports } = factsOf(knowledge, 'code_map');
  const mapped = files.find((row) => row.file === path);
  const importedAs =
    path.endsWith('.go') && !path.endsWith('_test.go') ? posix.dirname(path) : path;
  const projects = projectFinder(factsOf(knowledge, 'build_system').projects)(path);
  const selection = selectTests(knowledge, [path], undefined, evidence);
  const importers = imports.filter(({ target }) => target === importedAs);
  const importing = new Set(importers.map((row) => row.file));
  const others = possibleUsersOf(path, knowledge, selection, evidence);
  return {
    ...ownerFinder(knowledge)(path),
    language: mapped?.language ?? null,
    projects: projects.map(({ path: folder, name, ecosystem, commands, file: manifest }) => ({
      path: folder,
      name,
      ecosystem,
      commands,
      file: manifest,
    })),
    exports: mapped?.exports ?? [],
    imports: imports.filter((row) => row.file === path),
    importers,
    possible_users: others.filter((user) => !importing.has(user)),
    tests: impactOf(knowledge, [path], selection, evidence).tests,
  };
}

function importCells({
  file: from,
  line,
  specifier,
  kind,
  target,
  package: outside,
}: Import): string[] {
  const found = outside === null ? (target ?? (specifier === null ? '' : 'unresolved')) : 'package';
  return [
    `${posix.basename(from)}:${line}`,
    specifier ?? '(computed)',
    found,
    kind === 'static' ? '' : kind,
  ];
}

export function describeFile(answer: FileAnswer): Section[] {
  const projectRows = answer.projects.flatMap((project) => [
    ['project', `${project.name ?? project.path} (${project.file})`],
    ...Object.entries(project.commands).flatMap(([name, command]) =>
      command === null ? [] : [[name, command]],
    ),
  ]);
  return [
    ...section(answer.file, [
      ...(answer.language === null ? [] : [['language', answer.language]]),
      ['owners', ownerCells(answer).join(': ')],
      ...projectRows,
    ]),
    ...section(
      'Exports',
      answer.exports.map(({ name, kind, line }) => [
        `${posix.basename(answer.file)}:${line}`,
        name,
        kind,
      ]),
      SHOWN,
    ),
    ...section('Imports', answer.imports.map(importCells), SHOWN),
    ...section(
      `Imported by (${answer.importers.length})`,
      answer.importers.map((row) => [cite(row)]),
      SHOWN,
    ),
    ...section(
      'May be used by, through a string, a pattern or an alias',
      (answer.possible_users ?? []).map((user) => [user]),
      SHOWN,
    ),
    ...describeTests(answer.tests),
  ];
}
