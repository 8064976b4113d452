import { leadingRows } from '@codegenie/probe-contract';
import { depthOf, groupedBy, mainOf, sortedBy, withoutBlanks } from '@codegenie/probe-kit';
import type { Facts, Summary } from './facts';

type Package = Facts['packages'][number];

const DIRECT_ROWS = 40;
const SCOPES: readonly Package['scope'][] = ['runtime', 'optional', 'dev', 'unknown'];

/** A package that several locks hold counts once, with its strongest scope. */
function distinct(packages: readonly Package[]): Package[] {
  const strongestFirst = sortedBy(packages, (row) => [
    SCOPES.indexOf(row.scope),
    row.direct ? 0 : 1,
  ]);
  return Array.from(groupedBy(strongestFirst, ({ purl }) => purl).values(), (rows) => ({
    ...rows[0],
    direct: rows.some((row) => row.direct),
    declared_by: rows.flatMap((row) => row.declared_by),
  }));
}

function totalsOf(rows: readonly [Package, ...Package[]]): Summary['totals'][number] {
  const having = (scope: Package['scope']): number =>
    rows.filter((row) => row.scope === scope).length;
  const scopes = {
    runtime: having('runtime'),
    optional: having('optional'),
    dev: having('dev'),
    unknown: having('unknown'),
  };
  return {
    ecosystem: rows[0].ecosystem,
    packages: rows.length,
    direct: rows.filter((row) => row.direct).length,
    ...scopes,
  };
}

/** It cites the manifest, where a reader would change it. */
function directRow(row: Package): Summary['direct_packages'][number] {
  const [declared] = sortedBy(row.declared_by, ({ file }) => [depthOf(file)]);
  const { file, line } = declared ?? row;
  const version = withoutBlanks(
    row.version === null ? { range: declared?.range } : { version: row.version },
  );
  return { name: row.name, ...version, scope: row.scope, file, line };
}

export function summarize(facts: Facts): Summary {
  const packages = distinct(mainOf(facts.packages));
  const direct = sortedBy(
    packages.filter((row) => row.direct),
    (row) => [SCOPES.indexOf(row.scope), -row.declared_by.length, row.name, row.version],
  );
  const lockfiles = sortedBy(mainOf(facts.lockfiles), (row) => [
    row.in_sync === false ? 0 : 1,
    depthOf(row.file),
  ]);
  return {
    totals: sortedBy(
      Array.from(groupedBy(packages, (row) => row.ecosystem).values(), totalsOf),
      (row) => [-row.packages, row.ecosystem],
    ),
    ...leadingRows(
      'lockfiles',
      lockfiles.map(({ role: _role, ...row }) => row),
    ),
    ...leadingRows('direct_packages', direct.map(directRow), DIRECT_ROWS),
  };
}
