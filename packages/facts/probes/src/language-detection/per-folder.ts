/** The folder that holds `path`, or `''` for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Makes a function of a folder whose value follows from its parent's and is worked out once. */
export function perFolder<Value extends string | object>(
  atRoot: Value,
  descend: (inherited: Value, folder: string) => Value,
): (folder: string) => Value {
  const known = new Map<string, Value>([['', atRoot]]);
  function valueOf(folder: string): Value {
    const pending: string[] = [];
    let ancestor = folder;
    let value = known.get(folder);
    while (value === undefined) {
      pending.push(ancestor);
      ancestor = folderOf(ancestor);
      value = known.get(ancestor);
    }
    for (const next of pending.reverse()) {
      value = descend(value, next);
      known.set(next, value);
    }
    return value;
  }
  return (folder) => known.get(folder) ?? valueOf(folder);
}
