import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { defaultRules } from '../plan/rules';
import type { Rules } from '../recipe';

const YEAR = /^20\d\d/;

export function canonical(name: string): string {
  return ecosystemOf('pypi').canonicalName(name);
}

export const RULES: Partial<Rules> = {
  isPrerelease: (version) => /[a-z]/i.test(version.replace(/\.?post\d*|\+.*/g, '')),
  // The first number of certifi or pytz is a year, and promises nothing.
  isMajor: (from, to) =>
    !(YEAR.test(from) && YEAR.test(to)) && defaultRules('pypi').isMajor(from, to),
};
