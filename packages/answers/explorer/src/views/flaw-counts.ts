// Every count of flaws is one of rows: an advisory in one version of a package. So it equals the list that it opens.
import type { Flaw, Vulnerabilities } from '../data/common';
import { hrefOf } from '../route';
import { groupedBy } from '../rows';
import { commas, counted, link, tag, type Cell } from '../view';

export function isCertain({ occurrences }: Flaw): boolean {
  return occurrences.some(({ state }) => state === undefined);
}

function isPossible({ occurrences }: Flaw): boolean {
  return occurrences.some(({ state }) => state === 'possible');
}

/** `isWhole` says that no gap could hide a flaw. */
export function flawsFigure(
  { flaws, checked }: Vulnerabilities,
  isWhole: boolean,
): readonly [name: string, value: number | string, href: string] {
  const count = flaws.filter(isCertain).length;
  const isKnown = count > 0 || (isWhole && checked.length > 0 && !flaws.some(isPossible));
  const state = isKnown && count < flaws.length ? 'certain' : undefined;
  return ['Vulnerabilities', isKnown ? count : 'Not known', hrefOf('vulnerabilities', { state })];
}

/** One line for an overview, with a link for each severity. */
export function tallyOf({ flaws }: Vulnerabilities): Cell {
  const bySeverity = groupedBy(flaws.filter(isCertain), ({ severity }) => severity);
  const counts = ['critical', 'high', 'medium', 'unknown', 'low'].flatMap((severity) => {
    const count = bySeverity.get(severity)?.length ?? 0;
    const text = `${count} ${severity === 'unknown' ? 'unrated' : severity}`;
    return count > 0 ? [link(text, hrefOf('vulnerabilities', { severity, state: 'certain' }))] : [];
  });
  const possible = flaws.filter(isPossible).length;
  const doubtful = link(`${possible} possible`, hrefOf('vulnerabilities', { state: 'possible' }));
  return commas([...counts, ...(possible > 0 ? [doubtful] : [])], Infinity);
}

/** The marks beside a package's name. Together they count all of these flaws. */
export function flawTags(flaws: readonly Flaw[], href: string): Cell {
  const certain = flaws.filter(isCertain).length;
  const possible = flaws.filter((one) => !isCertain(one) && isPossible(one)).length;
  const ignored = flaws.length - certain - possible;
  return [
    certain > 0 && link(tag(counted(certain, 'flaw'), 'bad'), href),
    possible > 0 && link(tag(`${possible} possible`, 'warm'), href),
    ignored > 0 && link(tag(`${ignored} ignored`), href),
  ];
}
