// Composer's constraints look like npm's, but `1.2` is exact, `~1.2` reaches to 2, and a version may have four parts.

type Version = readonly number[];

// Far longer than any real constraint. It keeps the cost of the patterns bounded.
const LONGEST = 256;
const NUMBERS = String.raw`v?(\d+(?:\.\d+){0,3})`;
const RELEASE = new RegExp(`^${NUMBERS}$`);
const TERM = new RegExp(String.raw`^(\^|~|[<>]=?|!=|<>|==?)?${NUMBERS}(\.[*x])?$`);

function numbersOf(text: string): Version {
  return text.split('.').map(Number);
}

function compare(a: Version, b: Version): number {
  return [0, 1, 2, 3].map((part) => (a[part] ?? 0) - (b[part] ?? 0)).find(Boolean) ?? 0;
}

/** How many leading parts a version must share with the bound of a `^` or a `~`. */
function fixedParts(operator: '^' | '~', bound: Version): number {
  if (operator === '~') return Math.max(1, bound.length - 1);
  const firstNonZero = bound.findIndex(Boolean);
  return Math.min(3, firstNonZero < 0 ? bound.length : firstNonZero + 1);
}

function meetsTerm(version: Version, term: string): boolean | undefined {
  if (term === '*' || term === '') return true;
  const [, operator, digits, wildcard] = TERM.exec(term) ?? [];
  if (digits === undefined || (wildcard && operator)) return undefined;
  const bound = numbersOf(digits);
  const order = compare(version, bound);
  const shares = (parts: number): boolean =>
    compare(version.slice(0, parts), bound.slice(0, parts)) === 0;
  if (wildcard) return shares(bound.length);
  if (operator === '^' || operator === '~')
    return order >= 0 && shares(fixedParts(operator, bound));
  if (operator === '!=') return order !== 0;
  return (operator ?? '=').includes(order < 0 ? '<' : order > 0 ? '>' : '=');
}

/** True only where the version is sure to fail. Branches, prereleases and odd syntax never are. */
export function rulesOut(constraint: string, version: string | null): boolean {
  const digits = RELEASE.exec(version ?? '')?.[1];
  if (digits === undefined || constraint.length > LONGEST || / (?:as|-) /.test(constraint))
    return false;
  const locked = numbersOf(digits);
  return constraint.split(/\|\|?/).every((alternative) =>
    alternative
      .replace(/@[a-z]+/gi, '')
      .replace(/([<>=]) +/g, '$1')
      .split(/[ ,]+/)
      .some((term) => meetsTerm(locked, term) === false),
  );
}

/** The version as written, where the constraint allows no other. */
export function exactVersion(constraint: string): string | null {
  return (
    /^={0,2}(v?\d+(?:\.\d+){1,3}(?:-(?:alpha|beta|rc|patch|p)\.?\d*)?)$/i.exec(constraint)?.[1] ??
    null
  );
}
