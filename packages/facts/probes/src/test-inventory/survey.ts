import { ok } from '@codegenie/errors';
import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { groupedBy, textReader } from '@codegenie/probe-kit';
import type { Facts as BuildFacts, ProjectRow } from '../build-system/facts';
import type { Kind } from './kind';
import { foldersAbove, nameOf } from './paths';

/** One test file, and how it is run. */
export interface Claim {
  readonly file: string;
  readonly project: ProjectRow | undefined;
  readonly framework: string | null;
  readonly kind: Kind;
  readonly command: string | null;
  /** By default, the project's folder. */
  readonly runIn?: string | undefined;
  /** The settings that show the suite. By default, the project's manifest. */
  readonly shownBy?: string | undefined;
}

/** What an ecosystem may ask about the repository. */
export interface Survey {
  /** The files with these extensions, without fixtures. */
  withExtension(...extensions: string[]): readonly string[];
  has(path: string): boolean;
  /** The projects of an ecosystem that hold a file, the nearest first, without fixtures. */
  projectsAbove(file: string, ecosystem: string): ProjectRow[];
  /** The file in which a project declares a framework. */
  declares(project: ProjectRow | undefined, framework: string): string | undefined;
  /** Undefined, after one warning, for a file that cannot be read. */
  read<Facts>(path: string, reader: FileReader<Facts>): Promise<Facts | undefined>;
}

export interface Ecosystem {
  readonly id: string;
  find(survey: Survey): Promise<Claim[]>;
}

/** A reader that names the patterns which a source file matches. */
export function signReader(id: string, signs: Record<string, RegExp>): FileReader<string[]> {
  return textReader(id, (text) =>
    ok(Object.entries(signs).flatMap(([name, sign]) => (sign.test(text) ? [name] : []))),
  );
}

/** The whole name, if it has no dot. */
function extensionOf(path: string): string {
  const name = nameOf(path);
  return name.slice(name.lastIndexOf('.') + 1);
}

export function surveyOf(files: ProbeFiles, build: BuildFacts, warnings: Diagnostic[]): Survey {
  const byExtension = groupedBy(files.list(), extensionOf);
  const projects = groupedBy(
    build.projects.filter(({ role }) => role !== 'fixture'),
    ({ ecosystem, path }) => `${ecosystem} ${path}`,
  );
  const declared = groupedBy(build.frameworks, ({ name, project }) => `${name} ${project}`);
  return {
    withExtension: (...extensions) =>
      extensions
        .flatMap((extension) => byExtension.get(extension) ?? [])
        .filter((path) => files.roleOf(path) !== 'fixture'),
    has: (path) => files.has(path),
    projectsAbove: (file, ecosystem) =>
      foldersAbove(file).flatMap((folder) => projects.get(`${ecosystem} ${folder}`) ?? []),
    declares: (project, framework) =>
      project && declared.get(`${framework} ${project.path}`)?.[0].file,
    async read<Facts>(path: string, reader: FileReader<Facts>): Promise<Facts | undefined> {
      if (!(await files.follow(path))) return undefined;
      const parsed = await files.parse(path, reader);
      if (parsed.ok) return parsed.value;
      warnings.push(parsed.problem);
      return undefined;
    },
  };
}
