interface Memory<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a `Map` or a `WeakMap` has for the key, which is found and kept the first time. */
export function remembered<Key, Value>(
  known: Memory<Key, Value>,
  key: Key,
  find: () => Value,
): Value {
  const value = known.get(key) ?? find();
  known.set(key, value);
  return value;
}
