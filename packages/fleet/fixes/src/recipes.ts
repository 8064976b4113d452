import { GO } from './go/recipes';
import { JAVASCRIPT } from './javascript/recipes';
import type { Recipe } from './recipe';

/** The first that handles a file gets it. */
export const RECIPES: readonly Recipe[] = [...JAVASCRIPT, ...GO];

/** Every program that a fix may run, with how to get it. */
export const FIX_PROGRAMS: Readonly<Record<string, string>> = {
  bwrap: 'install bubblewrap',
  env: 'install coreutils',
  ...Object.fromEntries(RECIPES.flatMap(({ programs }) => Object.entries(programs))),
};
