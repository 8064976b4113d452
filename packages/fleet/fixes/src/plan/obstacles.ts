// Why a copy cannot move, in words.
import { idsOf } from '../flaws';
import type { Asker } from '../recipe';
import type { Obstacle } from '../report';
import { labelOf, type Locked } from '../snapshot';
import { firstOf, type Context, type VersionTest } from './context';

function describeAsker(row: Locked, asker: Asker): string {
  const wanted = `${row.name} ${asker.range ?? ''}`.trim();
  if (asker.kind === 'package')
    return `${labelOf(asker)} needs ${asker.isPeer ? 'the peer ' : ''}${wanted}`;
  return asker.kind === 'project'
    ? `${asker.declaration.file} asks for ${wanted}`
    : `${asker.isConstraint ? 'a constraint' : 'an override'} in ${asker.file} holds ${wanted}`;
}

export function needsMajor(row: Locked, version: string): Obstacle {
  return {
    reason: 'major',
    message: `${row.name} would go from ${row.version} to ${version}, a major version`,
    hint: 'pass --allow-major',
  };
}

/** `cause` is why the asker itself cannot move. */
export function blockedBy(
  row: Locked,
  asker: Asker,
  cause: Obstacle | undefined,
  canOverride: boolean,
): Obstacle {
  const what = describeAsker(row, asker);
  if (asker.kind === 'project')
    return {
      reason: 'blocked',
      message: `${what}, which cannot be raised as text`,
      hint: 'edit that range yourself',
    };
  const flag = canOverride ? 'pass --allow-overrides' : undefined;
  const orFlag = flag ? `, or ${flag}` : '';
  if (cause && cause.reason !== 'no_fix')
    return {
      reason: cause.reason,
      message: `${what}; ${cause.message}`,
      hint: cause.hint + orFlag,
    };
  if (asker.kind === 'override')
    return {
      reason: 'blocked',
      message: what,
      hint: flag ?? `raise that ${asker.isConstraint ? 'constraint' : 'override'} yourself`,
    };
  return {
    reason: 'blocked',
    message: `${what}, and no safe release of ${asker.name} lifts that`,
    hint: `replace ${asker.name}${orFlag}`,
  };
}

export function conflictOver(row: Locked): Obstacle {
  return {
    reason: 'blocked',
    message: `no one fixed version of ${row.name} suits all that ask for it`,
    hint: `"codegenie why ${row.name}" lists them`,
  };
}

export async function noFixFor(
  context: Context,
  row: Locked,
  isFixed: VersionTest,
): Promise<Obstacle> {
  const version = await firstOf(await context.laterVersionsOf(row), isFixed);
  const hint = `replace ${row.name}, or wait for a release`;
  if (version === undefined)
    return {
      reason: 'no_fix',
      message: `no later version of ${row.name} in the registry fixes it`,
      hint,
    };
  const brought = await context.newFlawsAt(row, version);
  const fault = brought.length > 0 ? `brings ${idsOf(brought)}` : 'is a prerelease';
  return { reason: 'no_fix', message: `${row.name} ${version} would do, but ${fault}`, hint };
}

export function malwareIn(context: Context, row: Locked): Obstacle {
  const askers = [
    ...row.declared_by.map(({ file }) => file),
    ...context.parentsOf(row).map(labelOf),
  ];
  return {
    reason: 'malware',
    message: `it is malware${askers.length > 0 ? `, brought in by ${askers.join(', ')}` : ''}`,
    hint: 'remove it, and treat every machine that installed it as compromised',
  };
}
