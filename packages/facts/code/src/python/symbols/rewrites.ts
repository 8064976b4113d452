// Valid Python that the grammar refuses.
import { leavingOut, replacing, swapping, type Rewrite } from '../../syntax/rewrites';

export const REWRITES: readonly Rewrite[] = [
  // A type parameter's default is read as a bound.
  swapping(/^[ \t]*(?:class|def|async def|type) \w{1,200}\[[^]{1,1000}?\](?=[(:]| =)/gm, '=', ':'),
  replacing(/\blazy (import|from) /g, '$1      '),
  // `{**one for one in all}`
  leavingOut(/(?<=\{)\*\*(?=[^{}\n]{1,200} for )/g),
];
