// Turns a proved change into one record for each copy that it fixed.
import type { Proved } from './attempt';
import { raisedBy, spanOf } from './edit/ranges';
import { isAmong } from './flaws';
import type { Plan } from './plan/plan';
import { differenceOf, explainedBy, indexOf, movementsOf } from './proof/movement';
import type { Move } from './recipe';
import type { Fix, Flaw, FlawsOf, RangeChange, Strategy } from './report';
import { keyOf, type Locked, type Snapshot } from './snapshot';
import { packageOf, type Target } from './targets';

export interface Round extends Proved {
  readonly plans: readonly Plan[];
  readonly before: Snapshot;
  readonly tool: string | null;
  readonly flawsOf: FlawsOf | undefined;
}

function strategyOf(moves: readonly Move[], { row }: Target): Strategy {
  if (moves.some(({ forced }) => forced.length > 0)) return 'override';
  if (raisedBy(moves).length > 0) return 'range';
  return moves.some(({ name }) => name !== row.name) ? 'parent' : 'lock';
}

/** Each names the file that was edited. Declarations that share a range there count once. */
async function rangesOf(moves: readonly Move[], { files }: Snapshot): Promise<RangeChange[]> {
  const changes = new Map<string, RangeChange>();
  for (const edit of raisedBy(moves)) {
    const { name, declaration, range } = edit;
    const { file } = (await spanOf(files, edit)) ?? declaration;
    const change = { name, file, from: declaration.range ?? '', to: range };
    changes.set(JSON.stringify(change), change);
  }
  return [...changes.values()];
}

/** Undefined if the round did not fix it. A copy can be fixed by the plan for another, above it. */
export async function fixOf(target: Target, round: Round): Promise<Fix | undefined> {
  const { plans, before, after, tool, checks, flawsOf } = round;
  const { row } = target;
  const now = indexOf(after);
  if (now.has(keyOf(row))) return undefined;
  const own = plans.find((plan) => keyOf(plan.row) === keyOf(row));
  const cause =
    own ??
    plans.find((plan) =>
      explainedBy(plan.moves, before, after).removed.some((one) => keyOf(one) === keyOf(row)),
    );
  const moves = cause?.moves ?? [];
  const all = explainedBy(moves, before, after);
  // What another fix moved may lie below this one, and is listed with that fix.
  const others = plans.flatMap((plan) => (plan === cause ? [] : plan.moves));
  const isOwn =
    (side: 'from' | 'to') =>
    ({ name, version }: Locked): boolean => {
      const isIt = (move: Move): boolean => move.name === name && move[side] === version;
      return moves.some(isIt) || !others.some(isIt);
    };
  const moved = {
    removed: all.removed.filter(isOwn('from')),
    added: all.added.filter(isOwn('to')),
  };
  const copies = after.packages.filter(({ name, file }) => name === row.name && file === row.file);
  const chosen = copies.filter(({ version }) =>
    moves.some(({ name, from, to }) => name === row.name && from === row.version && to === version),
  );
  const successors = chosen.length > 0 ? chosen : copies.filter((one) => moved.added.includes(one));
  const kept: Flaw[] = [];
  for (const one of successors) kept.push(...((await flawsOf?.(packageOf(one))) ?? []));
  const advisories = target.flaws.filter((flaw) => !isAmong(flaw, kept));
  if (advisories.length === 0 && target.flaws.length > 0) return undefined;
  return {
    package: packageOf(row),
    file: row.file,
    advisories,
    to: successors.map(({ version }) => version),
    strategy: strategyOf(moves, target),
    through: moves
      .filter(({ name }) => name !== row.name)
      .map(({ name, from, to }) => ({ name, from: [from], to: to === '' ? [] : [to] })),
    ranges: await rangesOf(moves, before),
    moved: movementsOf(moved),
    tool,
    checks,
  };
}

/** A later round can move a package on from where an earlier fix put it. */
export function followed(fix: Fix, { before, after }: Pick<Round, 'before' | 'after'>): Fix {
  const later = movementsOf(differenceOf(before, after)).find(
    ({ name }) => name === fix.package.name,
  );
  const to = fix.to.flatMap((version) => (later?.from.includes(version) ? later.to : version));
  return { ...fix, to: [...new Set(to)] };
}
