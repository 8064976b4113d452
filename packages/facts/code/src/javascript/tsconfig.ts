import { ok } from '@codegenie/errors';
import {
  at,
  entriesOf,
  itemsOf,
  oneOrMany,
  parseJsonc,
  textOf,
  type Node,
} from '@codegenie/parsers';
import { textReader } from '@codegenie/probe-kit';
import type { Mapping } from './patterns';

/** One tsconfig.json or jsconfig.json as written. Null is left to what it extends. */
export type Tsconfig = {
  readonly extends: string[];
  readonly references: string[];
  readonly files: string[] | null;
  readonly include: string[] | null;
  readonly exclude: string[] | null;
  readonly baseUrl: string | null;
  readonly rootDir: string | null;
  readonly outDir: string | null;
  readonly declarationDir: string | null;
  readonly paths: Mapping<string>[] | null;
  readonly moduleSuffixes: string[] | null;
  readonly customConditions: string[] | null;
};

function pathOf(node: Node | undefined): string | null {
  return textOf(node)?.replaceAll('\\', '/') ?? null;
}

function listOf(node: Node | undefined): string[] | null {
  return node ? oneOrMany(node).flatMap((item) => pathOf(item) ?? []) : null;
}

export const tsconfigReader = textReader<Tsconfig>('tsconfig', (text) => {
  const parsed = parseJsonc(text);
  // An empty file is a valid way to ask for the defaults.
  if (!parsed.ok && parsed.problem.code !== 'EMPTY_FILE') return parsed;
  const root = parsed.ok ? parsed.value : undefined;
  const option = (name: string): Node | undefined => at(root, 'compilerOptions', name);
  const paths = entriesOf(option('paths'));
  return ok({
    extends: listOf(at(root, 'extends')) ?? [],
    references: itemsOf(at(root, 'references')).flatMap((one) => pathOf(at(one, 'path')) ?? []),
    files: listOf(at(root, 'files')),
    include: listOf(at(root, 'include')),
    exclude: listOf(at(root, 'exclude')),
    baseUrl: pathOf(option('baseUrl')),
    rootDir: pathOf(option('rootDir')),
    outDir: pathOf(option('outDir')),
    declarationDir: pathOf(option('declarationDir')),
    paths: option('paths')
      ? paths.map(([pattern, targets]) => ({ pattern, targets: listOf(targets) ?? [] }))
      : null,
    moduleSuffixes: listOf(option('moduleSuffixes')),
    customConditions: listOf(option('customConditions')),
  });
});
