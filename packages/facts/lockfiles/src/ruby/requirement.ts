const REQUIREMENT = /^(~>|[<>!]?=|[<>])? ?(\d[\da-zA-Z.-]{0,127})$/;

type Segment = number | string;

function segmentsOf(version: string): Segment[] {
  const parts = version.replaceAll('-', '.pre.').match(/\d+|[a-z]+/gi) ?? [];
  return parts.map((part) => (/^\d/.test(part) ? Number(part) : part));
}

function releaseOf(segments: readonly Segment[]): Segment[] {
  const letters = segments.findIndex((part) => typeof part === 'string');
  return segments.slice(0, letters < 0 ? undefined : letters);
}

/** Zeros before a prerelease's letters do not count: 1.0.a is 1.a. */
function canonical(segments: readonly Segment[]): Segment[] {
  const release = releaseOf(segments);
  return [
    ...release.slice(0, release.findLastIndex((part) => part !== 0) + 1),
    ...segments.slice(release.length),
  ];
}

function compare(a: readonly Segment[], b: readonly Segment[]): number {
  const [left, right] = [canonical(a), canonical(b)];
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    const [x = 0, y = 0] = [left[at], right[at]];
    if (typeof x !== typeof y) return typeof x === 'string' ? -1 : 1;
    if (x !== y) return x < y ? -1 : 1;
  }
  return 0;
}

function meetsOne(version: readonly Segment[], requirement: string): boolean {
  const [, operator = '=', bound] = REQUIREMENT.exec(requirement.trim()) ?? [];
  if (bound === undefined) return true;
  const wanted = segmentsOf(bound);
  const order = compare(version, wanted);
  if (operator === '!=') return order !== 0;
  if (operator !== '~>') return operator.includes(order === 0 ? '=' : order < 0 ? '<' : '>');
  const release = releaseOf(wanted);
  const fixed = release.slice(0, Math.max(1, release.length - 1));
  return order >= 0 && fixed.every((part, at) => (releaseOf(version)[at] ?? 0) === part);
}

/** By RubyGems' rules. A requirement that cannot be read is taken as met. */
export function meets(version: string, range: string): boolean {
  const segments = segmentsOf(version.slice(0, 128));
  return range.split(',').every((requirement) => meetsOne(segments, requirement));
}

export function pinOf(range: string | null): string | null {
  const [, operator = '=', version] = REQUIREMENT.exec(range ?? '') ?? [];
  return operator === '=' ? (version ?? null) : null;
}
