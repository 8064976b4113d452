/** How many rounds a fault test plays: `FAULT_ROUNDS`, or else the few that keep it quick. */
export function faultRounds(quick: number): number {
  return Number(process.env.FAULT_ROUNDS) || quick;
}

/** Whole numbers below a bound, in an order that only `FAULT_SEED` changes. */
export function seededDice(): (bound: number) => number {
  let state = Number(process.env.FAULT_SEED) || 1;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}
