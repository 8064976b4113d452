// How most ecosystems read versions and ranges. A recipe replaces the rules that differ.
import { satisfies, type Scheme } from '@codegenie/versions';
import type { Rules } from '../recipe';

const SIMPLE_RANGE = /^(\s*(?:\^|~[>=]?|>=|={1,3})?\s*v?)\d[\w.+!-]*$/;

/** The part that a breaking release changes: the first number, or the first two before 1.0. */
function seriesOf(version: string): string {
  const [first = '', second = '0'] = version.match(/\d+/g) ?? [];
  return Number(first) === 0 ? `0.${second}` : first;
}

export function defaultRules(scheme: Scheme): Rules {
  return {
    allows: (range, version) => satisfies(scheme, version, range) === true,
    isPrerelease: (version) => /[a-z-]/i.test(version.replace(/^v|\+.*/g, '')),
    isMajor: (from, to) => seriesOf(from) !== seriesOf(to),
    raise(range, version): string | undefined {
      const operator = SIMPLE_RANGE.exec(range)?.[1];
      return operator === undefined ? undefined : operator + version.replace(/^v/, '');
    },
  };
}
