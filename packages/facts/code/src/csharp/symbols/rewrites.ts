// Valid C# that the grammar refuses.
import { leavingOut, replacing, type Rewrite } from '../../syntax/rewrites';

export const REWRITES: readonly Rewrite[] = [
  // `cart?.Total = 1`
  leavingOut(/\?(?=[.[][\w.?[\]]{1,200} [-+|&*?]{0,2}= )/g),
  leavingOut(/(?<=\boperator (?:checked )?[-+*/%&|^])=/g),
  leavingOut(/(?:\bwhere \w{1,200} :|,) allows ref struct\b/g),
  // A lambda's parameter with a modifier and no type.
  leavingOut(/\b(?:out|ref|in)(?= \w{1,200}(?:, [\w ]{1,200}){0,20}\) =>)/g),
  // Names that it takes for keywords.
  replacing(/\b(?=(?:async|file|scoped|required|partial|from)(?:[),;.]| [=?]))\w/g, '_'),
];
