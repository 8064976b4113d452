// The link step: from each import to its project, and to the locked package that this project gets.
// Answers read it, and never match an import to a package by name themselves.
import { ecosystemOf, type EcosystemName } from '@codegenie/lockfiles/ecosystems';
import { packageLinker, type Link, type PackageFacts } from '@codegenie/lockfiles/link';
import { compileGlobs } from '@codegenie/path-patterns';
import type { Role } from '@codegenie/probe-contract';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { FileRow, ImportRow } from './facts';
import { pathIn } from './folders';
import { LANGUAGES, type Language } from './languages';
import { STANDARD_LIBRARY } from './python/standard-library';
import { SYMBOL_LANGUAGES, UNMAPPED_LANGUAGES } from './symbols/languages';
import { leadsAside } from './symbols/set-aside';

export type { Link };

export interface LinkedImport {
  readonly row: ImportRow;
  readonly link: Link;
}

const MATCHERS = LANGUAGES.map((language) => ({
  language,
  matches: compileGlobs(language.sources),
}));
const BY_EXTENSION = new Map<string, Language | undefined>();

/** The language whose imports are read in a file of this name. */
export function languageOf(path: string): Language | undefined {
  const extension = path.slice(path.lastIndexOf('.'));
  if (!/^\.\w+$/.test(extension)) return undefined;
  if (!BY_EXTENSION.has(extension))
    BY_EXTENSION.set(
      extension,
      MATCHERS.find(({ matches }) => matches(`file${extension}`))?.language,
    );
  return BY_EXTENSION.get(extension);
}

/** Where an import leads in the repository, or may lead at run time though it names a package. */
export function likelyTarget(
  { file, target, package: name }: ImportRow,
  files: ReadonlySet<string>,
): string | undefined {
  if (target !== null) return target;
  if (name === null || !file.endsWith('.py') || STANDARD_LIBRARY.has(name)) return undefined;
  // A file in a package imports its neighbours so, if it is run as a script.
  const beside = pathIn(posix.dirname(file), `${name}.py`);
  return beside !== file && files.has(beside) ? beside : undefined;
}

/** Whether it loads code that has no rows in the code map, but whose symbols are read. */
export function importsSetAside(
  { file, target }: ImportRow,
  roleOf: (path: string) => Role,
): boolean {
  const id = languageOf(file)?.id;
  const language = SYMBOL_LANGUAGES.find((one) => one.id === id);
  if (!language || target === null || !leadsAside(language, target, roleOf)) return false;
  return language.rules.sharing === 'folder' || languageOf(target) !== undefined;
}

/** Whether it is of Node's or Python's own library, which no manifest declares. */
export function isStandard({ file, specifier, package: name }: ImportRow): boolean {
  return languageOf(file)?.id === 'python'
    ? STANDARD_LIBRARY.has(name ?? '')
    : isBuiltin(specifier ?? '');
}

const UNMAPPED = UNMAPPED_LANGUAGES.map(({ ecosystem, sources }) => ({
  ecosystem,
  matches: compileGlobs(sources),
}));

function ecosystemOfSource(path: string): EcosystemName | undefined {
  return (languageOf(path) ?? UNMAPPED.find(({ matches }) => matches(path)))?.ecosystem;
}

/** Of the files whose names do not tell. */
function ecosystemsOfScripts(files: readonly FileRow[]): Map<string, EcosystemName | undefined> {
  const scripts = files.filter(({ file }) => ecosystemOfSource(file) === undefined);
  return new Map(
    scripts.map(({ file, language }) => [
      file,
      SYMBOL_LANGUAGES.find(({ names }) => names.includes(language))?.ecosystem,
    ]),
  );
}

/** Each import of a package from outside the repository, in these ecosystems or else in all. */
export function linkImports(
  facts: PackageFacts & {
    readonly imports: readonly ImportRow[];
    readonly files: readonly FileRow[];
  },
  ecosystems?: readonly EcosystemName[],
): LinkedImport[] {
  const linkers = new Map<EcosystemName | undefined, ReturnType<typeof packageLinker>>(
    [...LANGUAGES, ...UNMAPPED_LANGUAGES].flatMap(({ ecosystem }) =>
      ecosystem !== undefined && (ecosystems?.includes(ecosystem) ?? true)
        ? [[ecosystem, packageLinker(ecosystem, facts)] as const]
        : [],
    ),
  );
  if (linkers.size === 0) return [];
  const ofScripts = ecosystemsOfScripts(facts.files);
  return facts.imports.flatMap((row) => {
    const { file, specifier, package: root } = row;
    const link =
      root === null
        ? undefined
        : linkers.get(ofScripts.get(file) ?? ecosystemOfSource(file))?.({
            file,
            specifier,
            package: root,
          });
    return link ? { row, link } : [];
  });
}

/** A use of something from outside, as the `symbols` probe's resolver names it. */
interface OutsideUse {
  readonly file: string;
  readonly language: string;
  readonly name: string;
  readonly package: string | null;
}

/** A function from such a use to the packages that its project gets for it. */
export function linkOutside(facts: PackageFacts): (use: OutsideUse) => Link['packages'] {
  const linkers = new Map<EcosystemName, ReturnType<typeof packageLinker>>();
  return ({ file, language, name, package: root }) => {
    const id = SYMBOL_LANGUAGES.find((one) => one.id === language)?.ecosystem;
    if (id === undefined || !ecosystemOf(id).imports) return [];
    const linker = linkers.get(id) ?? packageLinker(id, facts);
    linkers.set(id, linker);
    return linker({ file, specifier: name, package: root ?? name }).packages;
  };
}
