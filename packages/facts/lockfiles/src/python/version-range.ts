interface Version {
  /** The epoch, then the release's numbers. */
  readonly release: readonly number[];
  /** Orders the pre-, post- and development releases of one release. */
  readonly stage: readonly number[];
}

const VERSION =
  /^v?(?:(\d+)!)?(\d+(?:\.\d+)*)(?:[-_.]?(a|b|c|rc|alpha|beta|pre|preview)[-_.]?(\d*))?(?:-(\d+)|[-_.]?(?:post|rev|r)[-_.]?(\d*))?(?:[-_.]?dev[-_.]?(\d*))?(?:\+[\w.-]+)?$/;
const LONGEST = 500;

function parseVersion(text: string): Version | undefined {
  const [, epoch = 0, release, phase, pre, dashed, post = dashed, dev] = VERSION.exec(text) ?? [];
  if (release === undefined) return undefined;
  const plain = dev !== undefined && post === undefined ? -1 : 3;
  const rank = phase === undefined ? plain : phase.startsWith('a') ? 0 : phase[0] === 'b' ? 1 : 2;
  return {
    release: [epoch, ...release.split('.')].map(Number),
    stage: [rank, pre ?? 0, post ?? -1, dev ?? Number.MAX_SAFE_INTEGER].map(Number),
  };
}

function compare(a: readonly number[], b: readonly number[]): number {
  for (let at = 0; at < Math.max(a.length, b.length); at++)
    if ((a[at] ?? 0) !== (b[at] ?? 0)) return (a[at] ?? 0) - (b[at] ?? 0);
  return 0;
}

/** How many leading numbers, with the epoch, a compatible version must share. */
function sharedBy(operator: string, { release }: Version): number {
  if (operator === '~=') return release.length - 1;
  if (operator === '~') return Math.min(release.length, 3);
  if (operator !== '^') return 0;
  return release.findIndex((part, at) => at > 0 && part > 0) + 1 || release.length;
}

function meetsClause(version: Version, clause: string): boolean {
  const [, operator = '', text = ''] = /^([=!<>~^]*)(.*)$/.exec(clause) ?? [];
  const wanted = parseVersion(text.replace(/(\.[*x]){1,3}$/, ''));
  if (!wanted) return true;
  const shares = (count: number): boolean =>
    compare(version.release.slice(0, count), wanted.release.slice(0, count)) === 0;
  const order = compare(version.release, wanted.release) || compare(version.stage, wanted.stage);
  const isEqual = /\.[*x]$/.test(text) ? shares(wanted.release.length) : order === 0;
  if (/^=*$/.test(operator)) return isEqual;
  if (operator === '!=') return !isEqual;
  if (operator === '<') return order < 0;
  if (operator === '<=') return order <= 0;
  if (operator === '>') return order > 0;
  return order >= 0 && shares(sharedBy(operator, wanted));
}

/** PEP 440, with Poetry's `^`, `~` and `||`. False only where the version is sure to miss the range. */
export function meets(locked: string | null, range: string | null): boolean {
  if (locked === null || range === null || locked.length + range.length > LONGEST) return true;
  const version = parseVersion(locked.toLowerCase());
  if (!version) return true;
  const alternatives = range
    .toLowerCase()
    .replace(/([=<>~^])\s+/g, '$1')
    .split(/\|\|?/);
  return alternatives.some((one) => one.split(/[\s,]+/).every((to) => meetsClause(version, to)));
}
