const MAX_DEPTH = 64;

export interface Fault {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

export function isPlain(value: object): boolean {
  // Compared by depth, not identity, so that objects from another realm pass.
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The first place where `value` holds something that JSON would lose or change. */
export function findNonJson(value: unknown, depth: number = 0): Fault | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined;
  if (typeof value === 'number')
    return Number.isFinite(value) ? undefined : { path: [], message: `${value} is not JSON` };
  if (value === undefined) return { path: [], message: 'undefined is not JSON; use null' };
  if (typeof value !== 'object') return { path: [], message: `a ${typeof value} is not JSON` };
  if (depth > MAX_DEPTH)
    return { path: [], message: `it is circular, or nested deeper than ${MAX_DEPTH}` };
  if (!Array.isArray(value) && !isPlain(value))
    return { path: [], message: 'only plain objects and arrays are JSON' };
  const keys = Array.isArray(value) ? undefined : Object.keys(value);
  const { length } = keys ?? (value as unknown[]);
  for (let at = 0; at < length; at += 1) {
    const key = keys?.[at] ?? at;
    const fault = findNonJson((value as Record<PropertyKey, unknown>)[key], depth + 1);
    if (fault) return { path: [key, ...fault.path], message: fault.message };
  }
  return undefined;
}
