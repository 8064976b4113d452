import { labelOf } from '../snapshot';
import type { Plan } from './plan';

/** Two plans overlap if one moves a package that the other moves, or counts on. */
export function withoutOverlaps(plans: readonly Plan[]): Plan[] {
  const moved = new Set<string>();
  const relied = new Set<string>();
  return plans.filter(({ row, moves }) => {
    const own = [labelOf(row), ...moves.map(({ name, from }) => labelOf({ name, version: from }))];
    const askers = moves.flatMap((move) =>
      move.askers.flatMap((one) => (one.kind === 'package' ? labelOf(one) : [])),
    );
    if (
      own.some((one) => moved.has(one) || relied.has(one)) ||
      askers.some((one) => moved.has(one))
    )
      return false;
    for (const one of own) moved.add(one);
    for (const one of askers) relied.add(one);
    return true;
  });
}
