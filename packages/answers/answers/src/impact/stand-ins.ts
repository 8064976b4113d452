// Files that take another one's place or add to it, so that whoever uses that one may run them.
import { factsOf, projectFinder, type Knowledge } from '@codegenie/answer-kit';
import { parseJson, toPlain } from '@codegenie/parsers/json';
import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import type { Evidence } from './evidence';
import { JAVASCRIPT } from './file-kinds';
import type { Known } from './reach';

const PLATFORM = /\.(?:ios|android|native|web|browser|node|windows|macos)(?=\.[cm]?[jt]sx?$)/;
const MOCKS = /(^|\/)__mocks__\//;
/** The type that a Rust `impl` is for. */
const IMPLEMENTED =
  /^[ \t]*(?:unsafe )?impl\b(?:<[^{;]{0,200}?>)?\s+(?:[^{;]{1,200}?\sfor\s+)?&?(?:\w+::)*([A-Z]\w*)/gm;

const stemOf = (file: string): string => file.replace(JAVASCRIPT, '');

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** For each entry point of a `package.json`, the paths that it can lead to. */
function alternativesIn(manifest: string): string[][] {
  const parsed = parseJson(manifest);
  const fields = Object(parsed.ok ? toPlain(parsed.value) : null) as Record<string, unknown>;
  const entriesOf = (field: string): [string, unknown][] =>
    typeof fields[field] === 'object' ? Object.entries(fields[field] ?? {}) : [];
  const subpaths = [...entriesOf('exports'), ...entriesOf('imports')].filter(([key]) =>
    /^[.#]/.test(key),
  );
  const hasSubpaths = subpaths.some(([key]) => key.startsWith('.'));
  const main = ['main', 'module', 'browser'].map((field) => fields[field]);
  return [
    stringsIn([...main.filter((one) => typeof one === 'string'), !hasSubpaths && fields.exports]),
    ...subpaths.map(([, conditions]) => stringsIn(conditions)),
    ...entriesOf('browser').map(stringsIn),
  ];
}

/** A function from a file to those that use what it stands in for. */
export function standInFinder(
  knowledge: Knowledge,
  { imports, parsed }: Known,
  { symbols, read }: Evidence,
): (file: string) => string[] {
  const projectsOf = projectFinder(factsOf(knowledge, 'build_system').projects);
  const ofJavaScript = imports.filter(({ file }) => JAVASCRIPT.test(file));
  const byStem = groupedBy(ofJavaScript, ({ target, specifier }) =>
    target === null ? (specifier ?? '') : stemOf(target),
  );
  const importersOf = (stem: string): string[] => byStem.get(stem)?.map(({ file }) => file) ?? [];

  /** As `cart.ios.ts`, `__mocks__/cart.ts` and `__mocks__/axios.ts` do. */
  function byName(file: string): string[] {
    const stem = stemOf(file);
    if (PLATFORM.test(file)) return importersOf(stemOf(file.replace(PLATFORM, '')));
    if (!MOCKS.test(file)) return [];
    return [stem.replace(MOCKS, '$1'), stem.split(MOCKS).at(-1) ?? ''].flatMap(importersOf);
  }

  const alternatives = new Map<string, string[][]>();
  /** An import leads to the file of one condition. Its runner may take another. */
  function byCondition(file: string): string[] {
    const project = projectsOf(file).find(({ ecosystem }) => ecosystem === 'npm');
    if (!project || !read) return [];
    const groups =
      alternatives.get(project.file) ??
      alternativesIn(read(project.file)).map((paths) =>
        paths.map((path) => stemOf(posix.join(project.path, path))),
      );
    alternatives.set(project.file, groups);
    return groups
      .filter((stems) => stems.includes(stemOf(file)))
      .flat()
      .flatMap(importersOf);
  }

  /** Its methods are called through the type, which another file of the crate may declare. */
  function byImplementation(file: string): string[] {
    const types = new Set(
      Array.from(read?.(file).matchAll(IMPLEMENTED) ?? [], ([, name = '']) => name),
    );
    return [...types].flatMap((name) => {
      if (!symbols || symbols.named(name, file).length > 0) return [];
      return symbols
        .named(name)
        .map((one) => one.file)
        .filter((home) => home.endsWith('.rs') && projectsOf(home)[0] === projectsOf(file)[0]);
    });
  }

  return (file) => {
    if (!parsed.has(file)) return [];
    if (JAVASCRIPT.test(file)) return [...byName(file), ...byCondition(file)];
    // What a test implements is compiled only into that test.
    return /(?:^|\/)src\/.*\.rs$/.test(file) ? byImplementation(file) : [];
  };
}
