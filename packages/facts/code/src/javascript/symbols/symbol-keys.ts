// A member whose key is a symbol, as in `this[kQueue]`. It is named after the constant that holds that.
import type { Node } from 'oxc-parser';
import type { Walker } from './walker';

/** What another module's constant holds is not known here, so this goes by how symbols are named. */
const SYMBOL = /^k[A-Z]|[sS]ymbol$|_SYMBOL$/;

/** For a computed key. No other member can have the name that this gives. */
export function symbolKeyOf(walker: Walker, key: Node): string | undefined {
  if (key.type !== 'Identifier' || !SYMBOL.test(key.name)) return undefined;
  const bound = walker.peek(key.name);
  const isFixed =
    typeof bound === 'object' && (bound.kind === 'constant' || bound.kind === 'import');
  return isFixed ? `[${key.name}]` : undefined;
}
