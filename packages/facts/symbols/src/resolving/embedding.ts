// Go's embedding, where a name means the member that is the fewest fields deep.
import type { Declaration } from '../model/declaration';
import { supertypesOf } from './hierarchy';
import { unitOf } from './unit';
import { instanceOf, isSameType, substitute, type Value } from './value';

interface Embedded {
  readonly value: Value;
  readonly depth: number;
}

const MOST_EMBEDDED = 200;

function isUnderlying(value: Value): boolean {
  return value.kind === 'instance' && value.isUnderlying === true;
}

function asUnderlying(value: Value): Value {
  return value.kind === 'instance' ? { ...value, isUnderlying: true } : value;
}

/** Whether meeting `later` adds no member. */
function covers(earlier: Value, later: Value): boolean {
  return isSameType(earlier, later) && (!isUnderlying(earlier) || isUnderlying(later));
}

function gather(type: Declaration): Embedded[] {
  const found: Embedded[] = [];
  const waiting: Embedded[] = [{ value: instanceOf(type), depth: 0 }];
  for (let next; found.length < MOST_EMBEDDED && (next = waiting.shift());) {
    const { value, depth } = next;
    if (found.some((one) => covers(one.value, value))) continue;
    found.push(next);
    if (value.kind !== 'instance') continue;
    // Only a struct has fields. An interface has the methods of those in it as its own.
    const { kind } = value.declaration;
    const step = kind === 'struct' || kind === 'object' ? 1 : 0;
    const inner = supertypesOf(value.declaration).map((one) => ({
      value: substitute(kind === 'type' ? asUnderlying(one) : one, value.bindings),
      depth: depth + step,
    }));
    if (step === 0) waiting.unshift(...inner);
    else waiting.push(...inner);
  }
  return found.slice(1);
}

/** At any depth, the shallowest first. */
export function embeddedIn(type: Declaration): readonly Embedded[] {
  return unitOf(type).program.evaluation.once('embedded', type, () => gather(type), []);
}

/**
 * The embedded types that were not read, and that would hide the member of `owner` if they had its name.
 * One at the same depth cannot have it, or the use would not compile.
 */
export function unreadAbove(type: Declaration, owner: Declaration, name: string): Value[] {
  if (type === owner || !/^\p{Lu}/u.test(name)) return [];
  const all = embeddedIn(type);
  const own = all.findLast(({ value }) => value.kind === 'instance' && value.declaration === owner);
  return all
    .filter(
      ({ value, depth }) =>
        depth < (own?.depth ?? 0) && (value.kind === 'outside' || value.kind === 'unknown'),
    )
    .map(({ value }) => value);
}
