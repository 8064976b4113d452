import type { Walker } from './walker';

/** What a reader keeps while it walks one file. */
export function perFile<State>(create: (walker: Walker) => State): (walker: Walker) => State {
  const states = new WeakMap<Walker, State>();
  return (walker) => {
    const state = states.get(walker) ?? create(walker);
    states.set(walker, state);
    return state;
  };
}
