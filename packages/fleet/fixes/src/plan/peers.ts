// A new version can need a newer peer than the lock has, as react-dom does of react.
import type { Requirement } from '../recipe';
import type { Locked } from '../snapshot';
import { isNamed } from '../targets';
import type { Assignment } from './assign';
import type { Context } from './context';
import { allows, siblingsOf } from './demands';

export interface UnmetPeer {
  /** The package that asks, at its new version. */
  readonly asker: { readonly name: string; readonly version: string };
  readonly requirement: Requirement;
  readonly peer: Locked;
}

function peerOf(context: Context, row: Locked, name: string): Locked | undefined {
  const below = context.rows.filter(({ purl }) => row.depends_on.includes(purl));
  return [...below, ...siblingsOf(context, row)].find((one) => isNamed(one, name));
}

export async function firstUnmetPeer(
  context: Context,
  assignment: Assignment,
): Promise<UnmetPeer | undefined> {
  for (const [row, moves] of assignment) {
    for (const { name, to } of moves) {
      const old = await context.requirementsAt(row, row.version);
      for (const requirement of await context.requirementsAt(row, to)) {
        const isShared = requirement.isPeer === true || context.registry.isFlat;
        const peer = isShared ? peerOf(context, row, requirement.name) : undefined;
        if (peer === undefined) continue;
        const wasUnmet = old.some(
          (one) => isNamed(peer, one.name) && !allows(context, one, peer.version),
        );
        const versions = assignment.get(peer)?.map((move) => move.to) ?? [peer.version];
        if (!wasUnmet && !versions.some((version) => allows(context, requirement, version)))
          return { asker: { name, version: to }, requirement, peer };
      }
    }
  }
  return undefined;
}
