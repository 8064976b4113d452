// Rewrites valid code that the grammar refuses. Everything stays on its line, and each line keeps its length.
import type { Mended, Walker } from '../../syntax/walker';
import { withoutConditionals } from './conditionals';
import { withBlocksAsClasses } from './extensions';

/** A script's `#:` lines, and `params` before a collection that is no array. */
const UNKNOWN_SYNTAX = /^#:.*|\bparams(?= [\w.]{1,100}<[^()\n]{1,200}> \w{1,100}\s{0,100}\))/gm;
/** In `[type]`, it takes the name for the start of an attribute's target, as in `[type: Obsolete]`. */
const LIKE_TARGET = /\[(?=(?:type|field|method|param|property|module|assembly)[\].,])\w/g;
/** In `Wait(ticks * count)`, it takes the product for a pointer's declaration. */
const LIKE_POINTER = / \* (?=\w{1,200}[,)])(?<!\b(?:s?byte|char|u?int|u?long|void) \* )/g;

export function mend(text: string, walker: Walker): Mended {
  const source = withBlocksAsClasses(withoutConditionals(text, walker)).replace(
    UNKNOWN_SYNTAX,
    (found) => ' '.repeat(found.length),
  );
  return { code: source.replace(LIKE_TARGET, '[_').replace(LIKE_POINTER, ' / '), source };
}
