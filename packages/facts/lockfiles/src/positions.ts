/** More than any package has platforms or targets. Linking to every one of thousands would be quadratic. */
const MAX_NAMESAKES = 64;

/** Where each name stands in a lock's list. */
export function positionsOf(names: readonly string[]): ReadonlyMap<string, readonly number[]> {
  const positions = new Map<string, number[]>();
  for (const [index, name] of names.entries()) {
    const known = positions.get(name);
    if (!known) positions.set(name, [index]);
    else if (known.length < MAX_NAMESAKES) known.push(index);
  }
  return positions;
}

/** What each position holds, where it holds anything. On a large lock, `flatMap` takes several times as long. */
export function valuesAt<Value>(
  values: readonly (Value | undefined)[],
  positions: readonly number[],
): Value[] {
  const found: Value[] = [];
  for (const position of positions) {
    const value = values[position];
    if (value !== undefined) found.push(value);
  }
  return found;
}
