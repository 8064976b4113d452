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

/** The exact row, or else the one with the most text before its `*`, and then after it. */
export function bestMatch<Target>(
  mappings: readonly Mapping<Target>[],
  name: string,
): Match<Target> | undefined {
  let best: { mapping: Mapping<Target>; star: number } | undefined;
  for (const mapping of mappings) {
    const { pattern } = mapping;
    if (pattern === name) return { ...mapping, fill: (target) => target };
    const star = pattern.indexOf('*');
    if (star === -1 || name.length < pattern.length - 1) continue;
    if (!name.startsWith(pattern.slice(0, star)) || !name.endsWith(pattern.slice(star + 1)))
      continue;
    if (!best || (star - best.star || pattern.length - best.mapping.pattern.length) > 0)
      best = { mapping, star };
  }
  if (!best) return undefined;
  const { mapping, star } = best;
  const matched = name.slice(star, name.length - (mapping.pattern.length - star - 1));
  return { ...mapping, fill: (target) => filled(target, matched) };
}
