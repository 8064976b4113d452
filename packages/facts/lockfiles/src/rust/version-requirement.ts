const COMPARATOR = /^(>=|<=|[=<>~^])?\s*(\d+)(?:\.(\d+))?(?:\.(\d+))?((?:\.[*xX]){0,2})([-+].*)?$/;

/** The version that `=1.2.3` pins. Without `=`, or with fewer parts, it is a range. */
export function pinnedBy(requirement: string | null): string | null {
  return /^=\s*(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.exec(requirement?.trim() ?? '')?.[1] ?? null;
}

function meetsComparator(version: string, comparator: string): boolean {
  const [, written, major, minor, patch, wildcard, suffix = ''] = COMPARATOR.exec(comparator) ?? [];
  const locked = /^(\d+)\.(\d+)\.(\d+)(-[^+]*)?/.exec(version);
  if (major === undefined || !locked) return true;
  const wanted = [major, minor, patch].filter((part) => part !== undefined).map(Number);
  const differsAt = wanted.findIndex((part, at) => part !== Number(locked[at + 1]));
  const operator = written ?? (wildcard ? '=' : '^');
  if (differsAt === -1) {
    const prerelease = suffix.split('+')[0] || undefined;
    // Two pre-releases of one version are told apart, but not ordered.
    if (prerelease !== locked[4]) return operator !== '=' && prerelease !== undefined;
    return operator !== '<' && operator !== '>';
  }
  const isNewer = Number(locked[differsAt + 1]) > (wanted[differsAt] ?? 0);
  if (operator === '=') return false;
  if (operator === '~') return isNewer && differsAt === 2;
  if (operator === '^') return isNewer && wanted.slice(0, differsAt).some((part) => part > 0);
  return isNewer === operator.startsWith('>');
}

/** False only where the version is sure to miss the requirement. */
export function meets(version: string, requirement: string | null): boolean {
  return (requirement ?? '').split(',').every((part) => meetsComparator(version, part.trim()));
}
