// How near a package is to the code that ships. It reads the link from imports to locked packages, and
// the lock's own graph.
import { ACTIONS, type AffectedCode } from '@codegenie/advisories';
import {
  factsOf,
  isWithin,
  projectFinder,
  type Knowledge,
  type Package,
} from '@codegenie/answer-kit';
import { sortedBy } from '@codegenie/probes/facts';
import { linkedImports } from '../links';
import { chainsTo, parentFinder, type Chain } from '../why/chains';
import type { Reach, Reached } from './finding';
import { withNeeded } from './needed';
import { shippedFilesIn, type ShippedFiles } from './shipped-files';
import { isGoItself, type Subject } from './subject';

type Evidence = NonNullable<Reached['evidence']>;

/** Their packagers or templates want them among the development dependencies, but their code ships. */
const SHIPS_FROM_DEV = ['electron', 'svelte', '@sveltejs/kit', 'next', 'nuxt', 'astro'];

/** Even one that is called `demo` may be what an image runs. */
const GO_PROGRAM = /(?:^|\/)cmd\/.*(?<!_test)\.go$/;

export interface Reaching extends Pick<ShippedFiles, 'ships'> {
  /** With `code`, Go's standard library counts as imported only through the packages that it names. */
  reachOf(subject: Subject, code?: readonly AffectedCode[]): Reached;
  chainTo(subject: Subject): Chain | undefined;
  rowOf(subject: Subject): Package | undefined;
  /** Whether the Go that the file `pin` names builds this source file. */
  builds(pin: string, source: string): boolean;
}

function keyOf({ ecosystem, name, version, file }: Subject | Package): string {
  return `${file}\0${ecosystem}\0${name}\0${version ?? ''}`;
}

/** The link gives all the artifacts of a Maven group. Only the one that the import names is evidence. */
function toldApart(rows: readonly Package[], specifier: string): readonly Package[] {
  if (rows.every(({ name }) => name === rows[0]?.name)) return rows;
  const words = specifier.toLowerCase().split(/\W/);
  return rows.filter(({ name }) => words.includes(name.toLowerCase().split(/\W/).at(-1) ?? ''));
}

/** Only subjects of these ecosystems may be asked about. */
export function reachFinder(knowledge: Knowledge, ecosystems: ReadonlySet<string>): Reaching {
  const packages = factsOf(knowledge, 'dependencies').packages.filter(({ ecosystem }) =>
    ecosystems.has(ecosystem),
  );
  const rows = new Map(packages.map((row) => [keyOf(row), row]));
  const { isProduct, ships } = shippedFilesIn(knowledge);
  const { projects } = factsOf(knowledge, 'build_system');
  const moduleOf = projectFinder(projects.filter(({ ecosystem }) => ecosystem === 'golang'));
  // An image outside every module may build any of them.
  const builds: Reaching['builds'] = (pin, source) =>
    source.endsWith('.go') && isWithin(moduleOf(pin)[0]?.path ?? '.', source);

  const imported = new Map<Package, Evidence>();
  const inTests = new Set<Package>();
  const ids = [...new Set(packages.map(({ ecosystem }) => ecosystem))];
  for (const { row: use, link } of ids.length > 0 ? linkedImports(knowledge, ids) : []) {
    for (const row of toldApart(link.packages, use.specifier ?? '')) {
      if (imported.has(row) || use.kind === 'type') continue;
      const evidence = { name: use.specifier ?? row.name, file: use.file, line: use.line };
      if (ships(use.file, row)) imported.set(row, evidence);
      else if (!GO_PROGRAM.test(use.file)) inTests.add(row);
    }
  }
  const needed = withNeeded(imported, packages);
  const parentsOf = parentFinder(packages);
  const filesInUse = new Set(Array.from(imported.keys(), ({ file }) => file));
  const withGraph = new Set(packages.flatMap((row) => (row.depends_on.length > 0 ? row.file : [])));
  const mainProjects = new Set(projects.flatMap(({ role, path }) => (role === 'main' ? path : [])));

  /** go.mod and a compiled requirements.txt have no graph: they only mark what is not asked for directly. */
  function withoutGraph(row: Package): Reach {
    if (row.direct === false) return filesInUse.has(row.file) ? 'indirect' : 'unknown';
    // Go has no development scope, so only the imports can tell.
    return row.ecosystem === 'golang' && inTests.has(row) ? 'dev' : 'unknown';
  }

  function ofStandardLibrary({ file }: Subject, code: readonly AffectedCode[]): Reached {
    const paths = new Set(code.map(({ path }) => path));
    const use = factsOf(knowledge, 'code_map').imports.find(
      (one) => paths.has(one.specifier ?? '') && builds(file, one.file) && isProduct(one.file),
    );
    if (!use) return { reach: 'unknown' };
    const evidence = { name: use.specifier ?? '', file: use.file, line: use.line };
    return { reach: 'imported', evidence };
  }

  return {
    ships,
    builds,
    rowOf: (subject) => rows.get(keyOf(subject)),
    reachOf(subject, code = []): Reached {
      if (subject.role === 'fixture' || subject.role === 'example') return { reach: 'dev' };
      if (subject.ecosystem === ACTIONS) return { reach: 'dev' };
      if (isGoItself(subject) && subject.scope !== 'dev') return ofStandardLibrary(subject, code);
      const row = rows.get(keyOf(subject));
      const evidence = row && needed.get(row);
      if (evidence) return { reach: imported.has(row) ? 'imported' : 'indirect', evidence };
      const isFramework = subject.direct === true && SHIPS_FROM_DEV.includes(subject.name);
      if (subject.scope === 'dev' && !isFramework) return { reach: 'dev' };
      return { reach: !row || withGraph.has(row.file) ? 'unknown' : withoutGraph(row) };
    },
    chainTo(subject): Chain | undefined {
      const row = rows.get(keyOf(subject));
      if (!row) return undefined;
      // A shorter way through a development tool would hide why the package ships.
      const shipped = chainsTo(row, (child) =>
        parentsOf(child).filter(({ parent }) => parent.scope !== 'dev' || needed.has(parent)),
      );
      const chains = shipped.length > 0 ? shipped : chainsTo(row, parentsOf);
      return sortedBy(chains, ({ project }) => [Number(!mainProjects.has(project))])[0];
    },
  };
}
