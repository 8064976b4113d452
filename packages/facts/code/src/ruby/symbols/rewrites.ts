// Valid Ruby that the grammar refuses.
import { leavingOut, replacing, type Rewrite } from '../../syntax/rewrites';

export const REWRITES: readonly Rewrite[] = [
  // A symbol such as `:$;`
  replacing(/(?<=[\s([]:\$)[^\w\s-]/g, '_'),
  // An operand on a line of its own becomes a statement.
  leavingOut(/(?:&&|\|\|)(?<=^[ \t]{0,200}..)/gm),
];
