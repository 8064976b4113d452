// Valid PHP that the grammar refuses.
import { leavingOut, replacing, type Rewrite } from '../../syntax/rewrites';

export const REWRITES: readonly Rewrite[] = [
  replacing(/\|>(?=\s)/g, '. '),
  replacing(/\bc(?=lone\([^()\n]{1,200}, \[)/g, '_'),
  leavingOut(/\(void\)/g),
  // The modifiers of a promoted property, but for one visibility.
  leavingOut(
    /(?<=\b(?:public|protected) )(?:private|protected)\(set\)|(?<=private|protected|public)\(set\)/g,
  ),
  leavingOut(/\bfinal(?<=[(,]\s{0,200}final)/g),
];
