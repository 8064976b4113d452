// Which source files are in the product. A file's name and folder suggest it, and an import from the
// product settles it, as when a Go program imports its own `internal/testing`.
import { factsOf, reachable, type Knowledge } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { NAMED_AS_TEST, testFinder } from '../brief/test-files';
import { roleIn } from '../role';
import type { Subject } from './subject';

/** With the folders in which web frameworks keep what they bundle. */
const SOURCE_FOLDER =
  /(?:^|\/)(?:src|lib|app|pages|components|composables|layouts|client|frontend|server|api|routes|(?:assets|resources)\/js)\//;
/** Below these, a folder called `demo` or `examples` is a page of the product. */
const ROUTES = /^(?:.*?\/)??(?:app|pages|routes)\//;
const ENTRY_POINT = /(?:^|\/)(?:index|main|app|server)\.\w+$/;
const TOOLING =
  /\.(?:config|stories|bench|d)\.\w+$|(?:^|\/)(?:scripts?|docs?|cypress|e2e|\.[^/]+)\//;
const OF_THE_BUILD = /(?:^|\/)(?:build|tools?|tasks|config|gulpfile[^/]*)\//;
/** A bundler or MSBuild copies what is imported. In the others, only what is installed for production ships. */
const COPIES_IMPORTS = ['npm', 'nuget'];

export interface ShippedFiles {
  readonly isProduct: (file: string) => boolean;
  /** Whether this file's use of a package is in the product. */
  readonly ships: (file: string, used: Pick<Subject, 'ecosystem' | 'scope'>) => boolean;
}

/** From some files, to those and all that they import. */
function importFollower(knowledge: Knowledge): (files: readonly string[]) => Set<string> {
  const { files, imports } = factsOf(knowledge, 'code_map');
  const links = groupedBy(
    imports.filter(({ target, kind }) => target !== null && kind !== 'type'),
    ({ file }) => file,
  );
  const goPackages = groupedBy(
    files.flatMap(({ file }) => (/(?<!_test)\.go$/.test(file) ? file : [])),
    (file) => posix.dirname(file),
  );
  // A Rust file names the module of its own tests as it does any other.
  const next = (from: string): string[] =>
    from.endsWith('.rs')
      ? []
      : (goPackages.get(from) ?? links.get(from)?.map(({ target }) => target ?? '') ?? []);
  return (starts) => reachable(starts, next);
}

export function shippedFilesIn(knowledge: Knowledge): ShippedFiles {
  const isTest = testFinder(knowledge);
  const ownRoutes = new Set(
    factsOf(knowledge, 'code_map').files.flatMap(({ file, role }) =>
      role === 'main' ? (ROUTES.exec(file)?.[0] ?? []) : [],
    ),
  );
  const isOwn = (file: string): boolean => {
    const role = roleIn(knowledge, file);
    const routes = role === 'example' ? ROUTES.exec(file)?.[0] : undefined;
    return role === 'main' || (routes !== undefined && ownRoutes.has(routes));
  };
  const looksShipped = (file: string): boolean =>
    isOwn(file) && !isTest(file) && !NAMED_AS_TEST.test(file);
  // A bundler ships a development dependency that the sources import, but not one that a script does.
  const looksBundled = (file: string): boolean =>
    (SOURCE_FOLDER.test(file) || (ENTRY_POINT.test(file) && !OF_THE_BUILD.test(file))) &&
    !TOOLING.test(file);
  const follow = importFollower(knowledge);
  const sources = [...new Set(factsOf(knowledge, 'code_map').imports.map(({ file }) => file))];
  const starts = sources.filter(looksShipped);
  const bundled = follow(starts.filter(looksBundled));
  const ofGo = follow(starts.filter((file) => file.endsWith('.go')));
  const isProduct = (file: string): boolean =>
    looksShipped(file) || bundled.has(file) || ofGo.has(file);
  return {
    isProduct,
    ships: (file, { ecosystem, scope }) =>
      scope === 'dev' ? COPIES_IMPORTS.includes(ecosystem) && bundled.has(file) : isProduct(file),
  };
}
