import type { PathTest } from '@codegenie/path-patterns';
import { groupedBy } from '@codegenie/probe-kit';
import { joined } from '../../testing/paths';
import type { CompileRegex } from '../../testing/survey';
import type { Framework, Given } from './frameworks';
import { canMatch, matcherOf } from './patterns';
import type { Call } from './scripts';
import type { Setting } from './settings';

/** As in the pattern `build/compiled/test/**`. */
const NESTED_OUTPUT = /^(?:\.\/)?((?:dist|build|out)\/[\w-]+)\//;

/** The files that one start of a framework, or one of its inline projects, runs. */
export interface Selector {
  readonly matches: PathTest;
  /** The folders inside an output folder that its settings or arguments name. */
  readonly nestedOutputs: readonly string[];
  /** The files that it leaves out on purpose. */
  readonly excludes: PathTest;
  /** Whether settings or arguments chose them, rather than the framework's own patterns. */
  readonly isChosen: boolean;
  /** The source files that it runs if they hold tests of their own. */
  readonly searches?: PathTest | undefined;
}

const MOST_PROJECTS = 50;

function givenBy(
  settings: readonly Setting[],
  call: Call | undefined,
  compileRegex: CompileRegex,
): Given {
  const find = (keys: string[]): Setting | undefined =>
    settings.find(({ key }) => keys.includes(key));
  const valuesOf = (setting: Setting | undefined): string[] | undefined =>
    setting?.values.length ? setting.values : undefined;
  return {
    values: (...keys) => valuesOf(find(keys)),
    whole: (...keys) => (find(keys)?.isPartial ? undefined : valuesOf(find(keys))),
    canMatch: (pattern) => canMatch(pattern, compileRegex),
    paths: call?.paths ?? [],
    flags: call?.flags ?? [],
    option(...names): string[] | undefined {
      const given = call?.options.filter(({ name }) => names.includes(name)) ?? [];
      return given.length > 0 ? given.map(({ value }) => value) : undefined;
    },
  };
}

function selectorOf(
  framework: Framework,
  folder: string,
  given: Given,
  compileRegex: CompileRegex,
): Selector {
  const { root, include, exclude = [], within, only, inSource } = framework.select(given);
  const base = joined(folder, `./${root?.replace('<rootDir>', '.') ?? ''}`);
  const matcher = (patterns: readonly string[]): PathTest =>
    matcherOf(base, patterns, compileRegex);
  const isIncluded = matcher(include?.length ? include : framework.usual);
  const isExcluded = matcher(exclude);
  const isWithin = matcher(within ?? ['**']);
  const isAskedFor = only?.length ? matcher(only) : undefined;
  const filters = framework.takesPaths
    ? []
    : given.paths.map((path) => path.replace(/^\.\/|[*?].*/g, ''));
  const passesFilter = (file: string): boolean =>
    (filters.length === 0 && !isAskedFor) ||
    isAskedFor?.(file) === true ||
    filters.some((filter) => file.includes(filter));
  const isSource = inSource && matcher(inSource);
  return {
    matches: (file) =>
      isWithin(file) && passesFilter(file) && isIncluded(file) && !isExcluded(file),
    nestedOutputs: (include ?? []).flatMap((one) => NESTED_OUTPUT.exec(one)?.[1] ?? []),
    excludes: isExcluded,
    searches:
      isSource && ((file): boolean => isSource(file) && passesFilter(file) && !isExcluded(file)),
    isChosen: Boolean(include?.length) || (root !== undefined && framework.kind !== undefined),
  };
}

/** An inline project takes what it does not set from the settings around it. */
export function selectorsOf(
  framework: Framework,
  folder: string,
  settings: readonly Setting[],
  call: Call | undefined,
  compileRegex: CompileRegex,
): Selector[] {
  const shared = settings.filter(({ project }) => project === 0);
  const inline = groupedBy(
    settings.filter(({ project }) => project !== 0),
    ({ project }) => String(project),
  );
  // The list may also hold folders, or projects that set none of these.
  const listed = shared.find(({ key }) => key.endsWith('projects'));
  const hasOthers =
    inline.size === 0 ||
    Boolean(listed?.values.length) ||
    listed?.isPartial === true ||
    framework.id === 'playwright';
  return [...[...inline.values()].slice(0, MOST_PROJECTS), ...(hasOthers ? [[]] : [])].map((own) =>
    selectorOf(framework, folder, givenBy([...own, ...shared], call, compileRegex), compileRegex),
  );
}
