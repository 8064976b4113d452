import {
  cite,
  factsOf,
  notFound,
  section,
  type Knowledge,
  type Section,
} from '@codegenie/answer-kit';
import { CodegenieError, nearest } from '@codegenie/errors';
import { ecosystemOf, spellingsOf } from '@codegenie/lockfiles/ecosystems';
import { groupedBy, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import { compileCondition } from '@codegenie/versions';
import { linkedImports } from '../links';
import { sourceText } from '../source';
import { chainsTo, parentFinder, type Chain, type Package } from './chains';
import { otherMeaningOf } from './other-meanings';

type Version = Pick<
  Package,
  'ecosystem' | 'name' | 'version' | 'scope' | 'direct' | 'role' | 'file' | 'line'
> &
  Partial<Pick<Package, 'license' | 'source' | 'install_script'>> & {
    readonly chains: readonly Chain[];
  };

type Importer = {
  readonly specifier: string | null;
  readonly file: string;
  readonly line: number;
  /** Only where the import fits several packages, as it does all artifacts of a Maven group: how many. */
  readonly one_of?: number;
};

export type WhyAnswer = {
  readonly versions: readonly Version[];
  /** The imports whose project gets one of these versions. */
  readonly importers: readonly Importer[];
  /** The imports that may mean it, in projects that neither declare nor lock it. */
  readonly undeclared_importers?: readonly Importer[];
};

const SHOWN_CHAINS = 6;
const SHOWN_IMPORTERS = 20;

/** By its real name, an alias, or a Maven artifact's name without the group. */
function isCalled(
  typed: string,
  { ecosystem: id, name, declared_by: declarations }: Package,
): boolean {
  const ecosystem = ecosystemOf(id);
  const keyOf = (one: string): string => ecosystem.canonicalName(one).toLowerCase();
  const aliases = declarations.flatMap(({ alias }) => alias ?? []);
  return [...spellingsOf(ecosystem, name), ...aliases].map(keyOf).includes(keyOf(typed));
}

/** By its own ecosystem's rules. A version that is not locked may be any, so it is never ruled out. */
function isInRange({ ecosystem, version }: Package, range: string): boolean {
  if (version === null || version === range) return true;
  return compileCondition(ecosystemOf(ecosystem).versions, range)?.({ version }) === 'yes';
}

function select(knowledge: Knowledge, query: string): Package[] {
  const { packages } = factsOf(knowledge, 'dependencies');
  const at = query.indexOf('@', 1);
  const [name, range] = at < 0 ? [query, ''] : [query.slice(0, at), query.slice(at + 1)];
  const called = packages.filter((row) => isCalled(name, row));
  if (called.length === 0) {
    const meaning = otherMeaningOf(knowledge, name);
    const guess = meaning ? undefined : nearest(name, new Set(packages.map((row) => row.name)));
    throw notFound('package', name, guess, meaning ?? '"codegenie show dependencies" lists them');
  }
  const selected = called.filter((row) => range === '' || isInRange(row, range));
  if (selected.length > 0) return selected;
  throw new CodegenieError(
    'NOT_FOUND',
    `no version of "${name}" is in "${range}"`,
    `the versions are ${sortedOnce(called.map(({ version }) => version ?? '')).join(', ')}`,
  );
}

function importersOf(
  knowledge: Knowledge,
  selected: readonly Package[],
): Omit<WhyAnswer, 'versions'> {
  const wanted = new Set<object>(selected);
  const imports = linkedImports(
    knowledge,
    selected.map(({ ecosystem }) => ecosystem),
  );
  const having = (kind: 'packages' | 'namesakes'): Importer[] =>
    imports
      .filter(({ link }) => link[kind].some((one) => wanted.has(one)))
      .map(({ row: { specifier, file, line }, link }) => {
        const count = new Set(link[kind].map(({ name }) => name)).size;
        return { specifier, file, line, ...(count > 1 && { one_of: count }) };
      });
  return { importers: having('packages'), undeclared_importers: having('namesakes') };
}

/** `query` is a name, or `name@range`. */
export function why(knowledge: Knowledge, query: string): WhyAnswer {
  const { packages } = factsOf(knowledge, 'dependencies');
  const selected = sortedBy(select(knowledge, query), ({ role }) => [role === 'main' ? 0 : 1]);
  const mainProjects = new Set(
    factsOf(knowledge, 'build_system')
      .projects.filter(({ role }) => role === 'main')
      .map(({ path }) => path),
  );
  const parentsOf = parentFinder(packages);
  const versions = selected.map((row) => {
    const { ecosystem, name, version, scope, direct, role, file, line } = row;
    return {
      ecosystem,
      name,
      version,
      scope,
      direct,
      role,
      ...(row.license !== null && { license: row.license }),
      ...(row.source && { source: row.source }),
      ...(row.install_script && { install_script: true }),
      file,
      line,
      chains: sortedBy(chainsTo(row, parentsOf), ({ project }) => [
        mainProjects.has(project) ? 0 : 1,
      ]),
    };
  });
  return { versions, ...importersOf(knowledge, selected) };
}

/** `rows` are alike but for their files, as where each module of a repository requires a package. */
function describeVersion(rows: readonly [Version, ...Version[]]): Section[] {
  const [row] = rows;
  const traits = [
    row.scope,
    row.direct === null ? [] : row.direct ? 'direct' : 'transitive',
    row.role === 'main' ? [] : row.role,
    sortedOnce(rows.flatMap(({ license }) => (license ? `licence ${license}` : []))),
    sortedOnce(rows.flatMap(({ source }) => (source ? `from ${sourceText(source)}` : []))),
    rows.some((one) => one.install_script) ? 'has an install script' : [],
  ].flat();
  const chains = rows
    .flatMap((one) => one.chains)
    .map((chain) => [
      [chain.project, ...chain.packages].join(' → '),
      `${cite(chain)}${chain.range === null ? '' : ` (${chain.range})`}`,
    ]);
  const others = rows.length > 1 ? `, +${rows.length - 1} more` : '';
  const title = `${row.name}@${row.version ?? '(not locked)'}: ${traits.join(', ')} (${cite(row)}${others})`;
  return section(
    title,
    chains.length > 0 ? chains : [['the lock does not say what needs it']],
    SHOWN_CHAINS,
  );
}

/** Finding no importer must not read as "unused" where none could have been found. */
function withoutImporters([first]: readonly Version[]): string {
  const ecosystem = first && ecosystemOf(first.ecosystem);
  const { imports, unreadImports } = ecosystem ?? {};
  const unread = unreadImports && `imports in ${unreadImports} are not read`;
  if (unread && !imports) return `not known: ${unread}`;
  const isGuessed = first?.direct === true && imports?.guessedAs !== undefined;
  const doubt = isGuessed && 'it may be imported under another name, or loaded by a setting';
  return ['no parsed source file', unread, doubt].filter(Boolean).join('; ');
}

export function describeWhy(answer: WhyAnswer): Section[] {
  const { versions, importers, undeclared_importers: undeclared = [] } = answer;
  const rowsOf = (all: readonly Importer[]): string[][] =>
    all.map((row) => [
      cite(row),
      row.specifier ?? '',
      ...(row.one_of ? [`one of ${row.one_of} packages that it fits`] : []),
    ]);
  const alike = groupedBy(versions, ({ ecosystem, name, version, scope, direct, role }) =>
    JSON.stringify([ecosystem, name, version, scope, direct, role]),
  );
  const rows = importers.length > 0 ? rowsOf(importers) : [[withoutImporters(versions)]];
  return [
    ...[...alike.values()].flatMap(describeVersion),
    ...section('Imported by', rows, SHOWN_IMPORTERS),
    ...section(
      'Imported where no manifest or lock gives the version',
      rowsOf(undeclared),
      SHOWN_IMPORTERS,
    ),
  ];
}
