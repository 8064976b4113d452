// Imports that the code map could not follow, though they may lead to the repository's own code.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { isStandard, languageOf } from '@codegenie/code/link';
import { linkedImports } from '../links';
import type { Import } from './dependents';
import { JAVASCRIPT } from './file-kinds';

export interface Unresolved {
  readonly row: Import;
  /** The projects with a file whose path ends as it does. If absent, it may be anything that its own project can see. */
  readonly homes?: readonly ReadonlySet<string>[];
}

/** A URL, an asset, or a class that Android makes from its resources. */
const NO_CODE =
  /^https?:|\.(?:css|s[ac]ss|less|json|svg|png|jpe?g|gif|webp|woff2?|txt|html|wasm|node)(?:\?|$)|\.(?:R|BuildConfig)(?:\.|$)/;

const MOST_PARTS = 8;

const familyOf = (file: string): string => languageOf(file)?.id ?? '';

/** `a/b` for `a/b.ts`, `a/b/index.ts` and `a/b/__init__.py`. */
function moduleOf(file: string): string {
  return file.replace(/(?:\/index|\/__init__)?\.\w+$/, '');
}

/** An alias stands for the first part of a specifier, and a search path for none of it. */
function endingsOf({ file, specifier }: Import): string[] {
  const isPython = file.endsWith('.py');
  const path = isPython
    ? (specifier ?? '').replaceAll('.', '/')
    : (specifier ?? '').replace(JAVASCRIPT, '');
  const cut = path.indexOf('/');
  return cut < 0 || isPython ? [path] : [path, path.slice(cut + 1)];
}

/** For each end of a module's path, the projects that have such a module. */
function projectsByEnding(
  files: readonly string[],
  projectOf: (file: string) => string,
): Map<string, Set<string>> {
  const found = new Map<string, Set<string>>();
  for (const file of files) {
    const parts = moduleOf(file).split('/');
    for (let count = 1; count <= Math.min(parts.length, MOST_PARTS); count += 1) {
      const key = `${familyOf(file)} ${parts.slice(-count).join('/')}`;
      found.set(key, (found.get(key) ?? new Set<string>()).add(projectOf(file)));
    }
  }
  return found;
}

/** The files with an import that leads to no file, and that ends as this file's path does. */
export function unresolvedImportersOf(file: string, knowledge: Knowledge): string[] {
  const module = `/${moduleOf(file)}`;
  const { imports } = factsOf(knowledge, 'code_map');
  const declared = new Set(factsOf(knowledge, 'dependencies').packages.map(({ name }) => name));
  return imports
    .filter((row) => row.target === null && row.specifier !== null && row.file !== file)
    .filter((row) => endingsOf(row).some((ending) => module.endsWith(`/${ending}`)))
    .filter((row) => /^(?:javascript|python)$/.test(familyOf(row.file)))
    .filter((row) => familyOf(row.file) === familyOf(file) && !isStandard(row))
    .flatMap((row) => (declared.has(row.package ?? '') ? [] : row.file));
}

export function unresolvedImports(
  knowledge: Knowledge,
  projectOf: (file: string) => string,
): Unresolved[] {
  const { files, imports } = factsOf(knowledge, 'code_map');
  const undeclared = linkedImports(knowledge, ['npm', 'pypi'])
    .filter(({ link }) => link.packages.length === 0 && link.namesakes.length === 0)
    .map(({ row }) => row)
    .filter((row) => !isStandard(row));
  const modules = undeclared.length > 0 ? files.map(({ file }) => file) : [];
  const byEnding = projectsByEnding(modules, projectOf);
  const homesOf = (row: Import): Set<string>[] =>
    endingsOf(row)
      // A `redis.py` that imports `redis` means the other one.
      .filter((ending) => !`/${moduleOf(row.file)}`.endsWith(`/${ending}`))
      .flatMap((ending) => byEnding.get(`${familyOf(row.file)} ${ending}`) ?? []);
  return [
    ...imports
      .filter(({ target, package: name }) => target === null && name === null)
      .filter(({ specifier }) => specifier !== null && !NO_CODE.test(specifier))
      .map((row) => ({ row })),
    ...undeclared
      .map((row) => ({ row, homes: homesOf(row) }))
      .filter(({ homes }) => homes.length > 0),
  ];
}
