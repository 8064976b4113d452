// What an ecosystem's test conventions are given, and what they give back.
import { ok } from '@codegenie/errors';
import type { PathTest } from '@codegenie/path-patterns';
import type { Diagnostic, FileReader, Role } from '@codegenie/probe-contract';
import { groupedBy, textReader } from '@codegenie/probe-kit';
import type { EcosystemName } from '../ecosystems';
import type { CommandName, Project } from '../model';
import type { FileSource } from '../repository';
import type { Kind } from './kind';
import { nameOf, parentOf } from './paths';

/** A project as `build_system` reports it. */
export interface TestedProject extends Pick<
  Project,
  'path' | 'file' | 'name' | 'workspace' | 'scripts'
> {
  readonly ecosystem: string;
  readonly package_manager: string | null;
  readonly role: Role;
  readonly commands: Readonly<Record<CommandName, string | null>>;
}

export interface TestContext {
  readonly files: FileSource;
  readonly projects: readonly TestedProject[];
  readonly frameworks: readonly {
    readonly name: string;
    readonly project: string;
    readonly file: string;
  }[];
  /** For the regular expressions in a repository's settings, which must not be able to stall a scan. */
  readonly loadRegexEngine: () => Promise<CompileRegex>;
}

/** Undefined for a pattern that cannot be matched safely. */
export type CompileRegex = (source: string) => PathTest | undefined;

/** One test file, and how it is run. */
export interface Claim {
  readonly file: string;
  readonly project: TestedProject | undefined;
  readonly framework: string | null;
  readonly kind: Kind;
  readonly command: string | null;
  /** Where `command` is a script: the runner that it starts, with its options and no files. */
  readonly runner?: string | undefined;
  /** By default, the project's folder. */
  readonly runIn?: string | undefined;
  /** The settings that show the suite. By default, the project's manifest. */
  readonly shownBy?: string | undefined;
}

/** What an ecosystem may ask about the repository. */
export interface Survey extends Pick<TestContext, 'loadRegexEngine'> {
  /** The files with these extensions, without fixtures. */
  withExtension(...extensions: string[]): readonly string[];
  has(path: string): boolean;
  /** The projects of an ecosystem that hold a file, the nearest first, without fixtures. */
  projectsAbove(file: string, ecosystem: EcosystemName): readonly TestedProject[];
  /** The file in which a project declares a framework. */
  declares(project: TestedProject | undefined, framework: string): string | undefined;
  /** Undefined, after one warning, for a file that cannot be read. */
  read<Facts>(path: string, reader: FileReader<Facts>): Promise<Facts | undefined>;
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

export function surveyOf(context: TestContext, warnings: Diagnostic[]): Survey {
  const { files, loadRegexEngine } = context;
  const byExtension = groupedBy(files.list(), extensionOf);
  const projects = groupedBy(
    context.projects.filter(({ role }) => role !== 'fixture'),
    ({ ecosystem, path }) => `${ecosystem} ${path}`,
  );
  const declared = groupedBy(context.frameworks, ({ name, project }) => `${name} ${project}`);
  const own = new Map<string, string[]>();
  function ownFilesWith(extension: string): string[] {
    const paths =
      own.get(extension) ??
      (byExtension.get(extension) ?? []).filter((path) => files.roleOf(path) !== 'fixture');
    own.set(extension, paths);
    return paths;
  }
  const above = new Map<string, readonly TestedProject[]>();
  function projectsFrom(folder: string, ecosystem: string): readonly TestedProject[] {
    const key = `${ecosystem} ${folder}`;
    let found = above.get(key);
    if (!found) {
      const outer = folder === '.' ? [] : projectsFrom(parentOf(folder), ecosystem);
      const here = projects.get(key);
      found = here ? [...here, ...outer] : outer;
      above.set(key, found);
    }
    return found;
  }
  return {
    loadRegexEngine,
    withExtension: (...extensions) => ([] as string[]).concat(...extensions.map(ownFilesWith)),
    has: (path) => files.has(path),
    projectsAbove: (file, ecosystem) => projectsFrom(parentOf(file), ecosystem),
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
