import { DOTNET } from './dotnet/recipes';
import { GO } from './go/recipes';
import { JAVASCRIPT } from './javascript/recipes';
import { JVM } from './jvm/recipes';
import { PHP } from './php/recipes';
import { PYTHON } from './python/recipes';
import type { Recipe } from './recipe';
import { RUBY } from './ruby/recipes';
import { RUST } from './rust/recipes';

/** The first that handles a file gets it. */
export const RECIPES: readonly Recipe[] = [
  ...JAVASCRIPT,
  ...GO,
  ...PYTHON,
  ...RUST,
  ...PHP,
  ...RUBY,
  ...JVM,
  ...DOTNET,
];

/** Every program that a fix may run, with how to get it. */
export const FIX_PROGRAMS: Readonly<Record<string, string>> = {
  bwrap: 'install bubblewrap',
  env: 'install coreutils',
  ...Object.fromEntries(RECIPES.flatMap(({ programs }) => Object.entries(programs))),
};
