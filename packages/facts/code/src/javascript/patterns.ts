/** A row of `exports`, `imports` or `paths`, whose pattern may hold one `*`. */
export type Mapping<Target> = { readonly pattern: string; readonly targets: Target[] };

export interface Match<Target> extends Mapping<Target> {
  /** Puts what the `*` matched into a target. */
  fill(target: string): string;
}

/** No path is longer, so a target is never filled beyond it. */
const MAX_PATH = 4096;

function filled(target: string, matched: string): string {
  const parts = target.split('*');
  return (parts.length - 1) * matched.length > MAX_PATH ? '' : parts.join(matched);
}

type Rows = readonly Mapping<unknown>[];

/** A monorepo's `paths` has hundreds of rows, nearly all exact, and every import is tried on it. */
const indexes = new WeakMap<Rows, { exact: Map<string, number>; starred: number[] }>();

/** The positions of the rows that can match a name. */
function candidatesFor(mappings: Rows, name: string): readonly number[] {
  let index = indexes.get(mappings);
  if (!index) {
    index = { exact: new Map(), starred: [] };
    for (const [position, { pattern }] of mappings.entries()) {
      if (!index.exact.has(pattern)) index.exact.set(pattern, position);
      if (pattern.includes('*')) index.starred.push(position);
    }
    indexes.set(mappings, index);
  }
  const exact = index.exact.get(name);
  return exact === undefined ? index.starred : [exact];
}

/** The exact row, or else the one with the most text before its `*`, and then after it. */
export function bestMatch<Target>(
  mappings: readonly Mapping<Target>[],
  name: string,
): Match<Target> | undefined {
  let best: { mapping: Mapping<Target>; star: number } | undefined;
  if (mappings.length === 0) return undefined;
  for (const position of candidatesFor(mappings, name)) {
    const mapping = mappings[position];
    if (!mapping) continue;
    const { pattern } = mapping;
    if (pattern === name) return { pattern, targets: mapping.targets, fill: (target) => target };
    const star = pattern.indexOf('*');
    if (name.length < pattern.length - 1) continue;
    if (!name.startsWith(pattern.slice(0, star)) || !name.endsWith(pattern.slice(star + 1)))
      continue;
    if (!best || (star - best.star || pattern.length - best.mapping.pattern.length) > 0)
      best = { mapping, star };
  }
  if (!best) return undefined;
  const { mapping, star } = best;
  const matched = name.slice(star, name.length - (mapping.pattern.length - star - 1));
  return { fill: (target) => filled(target, matched), ...mapping };
}
