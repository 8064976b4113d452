// Who asks for a locked copy, and for which range.
import type { Asker, Requirement } from '../recipe';
import type { Locked } from '../snapshot';
import { isNamed } from '../targets';
import type { Context } from './context';

/** `parent` is the row of an asker that is a package. */
export interface Demand {
  readonly asker: Asker;
  readonly parent?: Locked;
}

export function allows(
  { rules }: Context,
  { range, isOverridden }: { range: string | null; isOverridden?: boolean | undefined },
  version: string,
): boolean {
  return range === null || isOverridden === true || rules.allows(range, version);
}

export function isPeer(asker: Asker): boolean {
  return asker.kind === 'package' && asker.isPeer === true;
}

export function askerOf(parent: Locked, version: string, requirement?: Requirement): Asker {
  return { kind: 'package', range: null, ...requirement, name: parent.name, version };
}

/** The other packages that are declared beside this one, and so can be its peers. */
export function siblingsOf({ rows, registry }: Context, row: Locked): Locked[] {
  const files = registry.installedWith?.(row) ?? [row.file];
  const together = rows.filter(({ file }) => files.includes(file));
  // A pin that several of these files repeat moves in all of them.
  const repeats = together.filter(({ purl }) => purl === row.purl);
  const projects = new Set(
    [row, ...repeats].flatMap(({ declared_by }) => declared_by.map(({ project }) => project)),
  );
  return together.filter(
    (one) => one !== row && one.declared_by.some(({ project }) => projects.has(project)),
  );
}

async function requirementsOn(
  context: Context,
  parent: Locked,
  version: string,
  row: Locked,
): Promise<Requirement[]> {
  return (await context.requirementsAt(parent, version)).filter(({ name }) => isNamed(row, name));
}

/** What a demand's package would ask of `row` at another version of its own. Undefined if nothing. */
export async function requirementAt(
  context: Context,
  { asker, parent }: Demand,
  version: string,
  row: Locked,
): Promise<Requirement | undefined> {
  if (parent === undefined || asker.kind !== 'package') return undefined;
  const found = await requirementsOn(context, parent, version, row);
  return found.find(({ alias }) => alias === asker.alias);
}

async function demandsOfParent(context: Context, parent: Locked, row: Locked): Promise<Demand[]> {
  const found = await requirementsOn(context, parent, parent.version, row);
  // A project's settings can add an edge that the registry does not have.
  if (found.length === 0) return [{ asker: askerOf(parent, parent.version), parent }];
  return found.map((one) => ({ asker: askerOf(parent, parent.version, one), parent }));
}

async function demandsOfPeers(context: Context, row: Locked): Promise<Demand[]> {
  const siblings = siblingsOf(context, row).filter(
    ({ depends_on }) => !depends_on.includes(row.purl),
  );
  const found = await Promise.all(siblings.map((one) => demandsOfParent(context, one, row)));
  return found
    .flat()
    .filter(({ asker }) => (context.registry.isFlat ? asker.range !== null : isPeer(asker)));
}

/** A range that the copy does not meet today has been overridden, or is for another copy, and is left out. */
export async function demandsOn(context: Context, row: Locked): Promise<Demand[]> {
  const { registry, files } = context;
  const ofParents = await Promise.all(
    context.parentsOf(row).map((one) => demandsOfParent(context, one, row)),
  );
  const declarations = [
    ...row.declared_by,
    ...((await registry.declarationsOf?.(row, files)) ?? []),
  ];
  const all: Demand[] = [
    ...declarations.map((declaration): Demand => ({
      asker: { kind: 'project', declaration, range: declaration.range },
    })),
    ...ofParents.flat(),
    ...(registry.omitsPeers ? await demandsOfPeers(context, row) : []),
    ...(registry.overridesOf?.(row.name, files) ?? []).map((one): Demand => ({
      asker: { kind: 'override', ...one },
    })),
    ...(registry.limitsOn?.(row.name, row, files) ?? []).map((one): Demand => ({
      asker: { kind: 'override', isConstraint: true, ...one },
    })),
  ];
  return all.filter(({ asker }) => allows(context, asker, row.version));
}
