// Valid Go that the grammar refuses.
import { leavingOut, replacing, type Rewrite } from '../../syntax/rewrites';

export const REWRITES: readonly Rewrite[] = [
  // `new` of a value, and not of a type, becomes a plain call.
  replacing(
    /\bn(?=ew\((?:[-!&"'`\d]|[\w.*[\]]{1,200}(?:(?<!struct|interface|func)[({]| ?[-+/%=!>|&]| [*<] )))/g,
    '_',
  ),
  // A method's own type parameters.
  leavingOut(/\[(?<=^func \([^()\n]{1,200}\) \w{1,200}\[).{1,400}?\](?=\()/gm),
];
