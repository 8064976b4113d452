// A requirement with a marker or an extra binds a fix only where the lock shows that it is in use.
import { listOf, mappingOf, type Mapping } from '../documents';
import type { Requirement } from '../recipe';
import { canonical } from './rules';
import type { Marked } from './simple-index';

const EXTRA = /\bextra *== *["']([^"']+)["']/g;

function extrasOf({ marker = '' }: Marked): string[] {
  return Array.from(marker.matchAll(EXTRA), ([, extra = '']) => canonical(extra));
}

function dependsOnEnvironment({ marker = '' }: Marked): boolean {
  return /["']/.test(marker.replace(EXTRA, ''));
}

/** `entries` are the lock's, for the package that has these requirements. */
export function requirementsInUse(
  all: readonly Marked[],
  entries: readonly Mapping[],
): Requirement[] {
  const optional = entries.map((entry) => mappingOf(entry['optional-dependencies']));
  const extras = optional.flatMap((table) => Object.keys(table)).map(canonical);
  const edges = [
    ...entries.map(({ dependencies }) => dependencies),
    ...optional.flatMap((table) => Object.values(table)),
  ].flatMap((list) => listOf(list).map((edge) => mappingOf(edge).name));
  const wanted = all.filter(
    (one) => extrasOf(one).length === 0 || extrasOf(one).some((extra) => extras.includes(extra)),
  );
  // An edge does not say which of several environments it is for, so those are left to uv.
  const isCertain = (one: Marked): boolean =>
    !dependsOnEnvironment(one) ||
    (edges.includes(one.name) && wanted.every((other) => other === one || other.name !== one.name));
  const ranges = new Map<string, string[]>();
  for (const { name, range } of wanted.filter(isCertain))
    ranges.set(name, [...(ranges.get(name) ?? []), range]);
  return Array.from(ranges, ([name, some]) => ({ name, range: some.join(',') }));
}
