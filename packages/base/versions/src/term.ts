// One comparison of a range, such as `>=1.2`, `^1.2.3` or `1.x`.
import type { Dialect } from './dialect';
import { END, outside, START, type Cut, type Span, type Spans } from './spans';

/**
 * A `question` goes by order alone, so `<2.0.0` takes in `2.0.0-rc.1`. A `manifest` means what its
 * package manager would install, which is seldom a prerelease. A `lock` is a manifest's range as
 * it judges a version that is already chosen.
 */
export type Voice = 'question' | 'manifest' | 'lock';

const TERM = /^(~>|~=|[~^]|[<>]=?|!=|<>|={0,3})(.+)$/;
const WILDCARD = /\.[x*+](?:\.[x*])*$/i;
const RELEASE = /^v?(\d+!)?(\d+(?:\.\d+)*)/i;

interface Operand<V> {
  readonly version: V;
  readonly numbers: readonly number[];
  /** It is numbers alone, with no prerelease or the like. */
  readonly isPlain: boolean;
  readonly isWild: boolean;
  /** The earliest prerelease of these numbers. */
  earliest(numbers: readonly number[]): Cut<V>;
}

function operandOf<V>(dialect: Dialect<V>, written: string): Operand<V> | undefined {
  const text = written.replace(WILDCARD, '');
  const [release, epoch = '', dotted = ''] = RELEASE.exec(text) ?? [];
  const version = dialect.parse(text);
  const isPlain = release === text;
  const isWild = text !== written;
  if (release === undefined || version === undefined || (isWild && !isPlain)) return undefined;
  return {
    version,
    numbers: dotted.split('.').map(Number),
    isPlain,
    isWild,
    earliest: (numbers) => ({
      version: dialect.parse(`${epoch}${numbers.join('.')}${dialect.earliest}`) ?? version,
      side: -1,
    }),
  };
}

/** Where the versions that share the operand's first `kept` numbers end. */
function endOf<V>(operand: Operand<V>, kept: number): Cut<V> {
  const shared = operand.numbers.slice(0, kept);
  return operand.earliest(shared.map((part, index) => part + Number(index === shared.length - 1)));
}

function keptBy<V>(dialect: Dialect<V>, operator: string, { numbers }: Operand<V>): number {
  if (operator === '^') return Math.min(3, numbers.findIndex(Boolean) + 1 || numbers.length);
  return dialect.pessimistic.includes(operator) ? Math.max(1, numbers.length - 1) : 2;
}

/** All that the operand stands for: one version, or all that start with its numbers. */
function extentOf<V>(dialect: Dialect<V>, one: Operand<V>, voice: Voice, isBare: boolean): Span<V> {
  const { version, numbers, isPlain, isWild } = one;
  const wholeAt = dialect.wholeAt ?? (isBare && voice === 'question' ? 3 : 0);
  const before: Cut<V> = { version, side: -1 };
  if (isWild || (isPlain && numbers.length < wholeAt))
    return [voice === 'question' ? one.earliest(numbers) : before, endOf(one, numbers.length)];
  return [before, { version: dialect.lastEqual?.(version) ?? version, side: 1 }];
}

function floorTakesPrereleases<V>(dialect: Dialect<V>, operator: string, one: Operand<V>): boolean {
  if (!one.isPlain || dialect.floorTakesPrereleases === undefined) return false;
  if (dialect.floorTakesPrereleases === 'partial') return one.numbers.length < 3;
  return one.isWild || /^(?:[~^]|>=)/.test(operator);
}

export function parseTerm<V>(
  dialect: Dialect<V>,
  text: string,
  voice: Voice,
): Spans<V> | undefined {
  if (/^(?:>=|[=^~])?[x*+](?:\.[x*])*$/i.test(text)) return [[START, END]];
  const [, written = '', rest = ''] = TERM.exec(text) ?? [];
  const operand = operandOf(dialect, rest);
  if (!operand) return undefined;
  const operator = written || (voice !== 'question' && !operand.isWild && dialect.bare) || '';
  const [start, to] = extentOf(dialect, operand, voice, operator === '');
  const startsEarly = voice === 'lock' && floorTakesPrereleases(dialect, operator, operand);
  const from = startsEarly ? operand.earliest(operand.numbers) : start;
  if (/^[~^]/.test(operator)) return [[from, endOf(operand, keptBy(dialect, operator, operand))]];
  const stopsEarly = voice !== 'question' && operand.isPlain && !dialect.admitsPrereleases;
  switch (operator) {
    case '<':
      return [[START, stopsEarly ? operand.earliest(operand.numbers) : from]];
    case '<=':
      return [[START, to]];
    case '>':
      return [[to, END]];
    case '>=':
      return [[from, END]];
    case '!=':
    case '<>':
      return outside([from, to]);
    default:
      return [[from, to]];
  }
}
