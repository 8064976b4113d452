// Valid C++ that the grammar refuses.
import { replacing, swapping, type Rewrite } from '../../syntax/rewrites';

export const REWRITES: readonly Rewrite[] = [
  // `new Node*[size]`
  swapping(/\bnew [\w:<> ]{1,200}\*{1,8} ?\[/g, '*', ' '),
  replacing(/(?<=\bnew )const /g, '      '),
  // A pointer to a member, as in `(this->*step)()`.
  replacing(/->\*/g, ' + '),
  // A parameter with a default and no name, as in `Tag* = nullptr`.
  replacing(/[*&](?= (?:\/\*[^*\n]{0,100}\*\/ )?= )/g, ' '),
];
