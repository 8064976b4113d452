import { compareText, type Role } from '@codegenie/probe-contract';
import type { Declared, EcosystemName, Evidence, Project, Scope, Source } from './model';

export type Declaration = Evidence & {
  readonly project: string;
  readonly range: string | null;
  readonly alias: string | null;
};

export type PackageRow = Evidence & {
  readonly ecosystem: EcosystemName;
  readonly name: string;
  readonly version: string | null;
  readonly purl: string;
  readonly direct: boolean | null;
  readonly scope: Scope | 'unknown';
  readonly native: boolean;
  readonly license: string | null;
  /** Absent for the public registry, and where the lock does not say. */
  readonly source?: Source;
  readonly digests?: readonly string[];
  /** Absent where the lock's format does not record it. */
  readonly install_script?: boolean;
  /** Those that its classes are in, where the lock lists them. */
  readonly namespaces?: readonly string[];
  readonly depends_on: readonly string[];
  readonly declared_by: readonly Declaration[];
  readonly role: Role;
};

export type LockfileRow = {
  readonly file: string;
  readonly format: string;
  readonly packages: number;
  readonly in_sync: boolean | null;
  readonly role: Role;
};

/** Strongest first: where a package is several of these, the first wins. */
export const ROLES: readonly Role[] = ['main', 'example', 'vendored', 'fixture'];
export const SCOPES: readonly PackageRow['scope'][] = ['runtime', 'optional', 'dev', 'unknown'];

export function declarationOf(
  { range, alias, file, line }: Declared,
  project: Project,
): Declaration {
  return { project: project.path, range, alias: alias ?? null, file, line };
}

function strongest<Value>(
  order: readonly Value[],
  values: readonly Value[],
  otherwise: Value,
): Value {
  return order.find((value) => values.includes(value)) ?? otherwise;
}

function compareDeclarations(a: Declaration, b: Declaration): number {
  return compareText(a.project, b.project) || compareText(a.file, b.file) || a.line - b.line;
}

function edgesOf(purls: readonly string[], own: string): string[] {
  return purls.toSorted().filter((purl, at, all) => purl !== own && purl !== all[at - 1]);
}

/** One copy from elsewhere, or with other bytes, must not hide behind the rest. */
function originOf(all: readonly PackageRow[]): Partial<PackageRow> {
  const source = all.find((row) => row.source)?.source;
  const digests = [...new Set(all.flatMap((row) => row.digests ?? []))].sort();
  return {
    ...(source && { source }),
    ...(digests.length > 0 && { digests }),
    ...(all.some((row) => row.install_script) && { install_script: true }),
  };
}

function merge(first: PackageRow, all: readonly PackageRow[]): PackageRow {
  // Nearly every row of a large lock stands alone.
  if (all.length === 1 && first.declared_by.length <= 1)
    return { ...first, depends_on: edgesOf(first.depends_on, first.purl) };
  const role = strongest(
    ROLES,
    all.map((row) => row.role),
    first.role,
  );
  const deciding = all.filter((row) => row.role === role);
  const declarations = new Map(
    all.flatMap((row) => row.declared_by).map((one) => [JSON.stringify(one), one]),
  );
  return {
    ...first,
    direct: strongest(
      [true, null, false],
      deciding.map((row) => row.direct),
      null,
    ),
    scope: strongest(
      SCOPES,
      deciding.map((row) => row.scope),
      'unknown',
    ),
    native: all.some((row) => row.native),
    license: all.find((row) => row.license !== null)?.license ?? null,
    ...originOf(all),
    depends_on: edgesOf(
      all.flatMap((row) => row.depends_on),
      first.purl,
    ),
    declared_by: [...declarations.values()].sort(compareDeclarations),
    role,
  };
}

/** One row for each file, name and version, citing the first line that has it. */
export function mergeRows(rows: readonly PackageRow[]): PackageRow[] {
  const groups = new Map<string, [PackageRow, ...PackageRow[]]>();
  for (const row of rows.toSorted((a, b) => a.line - b.line)) {
    const key = `${row.file}\0${row.purl}`;
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return Array.from(groups.values(), (group) => merge(group[0], group));
}

export function comparePackages(a: PackageRow, b: PackageRow): number {
  return (
    compareText(a.ecosystem, b.ecosystem) ||
    compareText(a.name, b.name) ||
    compareText(a.version ?? '', b.version ?? '') ||
    compareText(a.file, b.file)
  );
}
