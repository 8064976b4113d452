// A member whose key is a symbol, as in `this[kQueue]`. It is named after the constant that holds that.
import type { Declaration } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { nameOf, type Walker } from './walker';

/** What another module's constant holds is not known here, so this goes by how symbols are named. */
const SYMBOL = /^k[A-Z]|[sS]ymbol$|_SYMBOL$/;

function fixedBy(walker: Walker, name: string | undefined): Declaration | undefined {
  const bound = name === undefined ? undefined : walker.peek(name);
  const isFixed =
    typeof bound === 'object' && (bound.kind === 'constant' || bound.kind === 'import');
  return isFixed ? bound : undefined;
}

/** Its own name, and then each that it was imported or copied from. */
function namesOf(walker: Walker, constant: Declaration): string[] {
  const names = [constant.name];
  for (let source = constant.type; source?.op === 'name' || source?.op === 'member';) {
    const isCircle = source.op === 'name' && names.includes(source.name);
    names.push(source.name);
    source = source.op === 'name' && !isCircle ? fixedBy(walker, source.name)?.type : undefined;
  }
  return names;
}

function namesOfKey(walker: Walker, key: Node): string[] {
  if (key.type === 'MemberExpression')
    return fixedBy(walker, nameOf(key.object)) ? [nameOf(key.property, key.computed) ?? ''] : [];
  const constant = key.type === 'Identifier' ? fixedBy(walker, key.name) : undefined;
  return constant ? namesOf(walker, constant) : [];
}

/** For a computed key. No other member can have the name that this gives. */
export function symbolKeyOf(walker: Walker, key: Node): string | undefined {
  const name = namesOfKey(walker, key).findLast((one) => SYMBOL.test(one));
  return name === undefined ? undefined : `[${name}]`;
}
