import type { Flaw } from './report';

/** Which of its names leads can differ between two versions of a package. */
export function isAmong(flaw: Flaw, others: readonly Flaw[]): boolean {
  const names = [flaw.id, ...flaw.aliases];
  return others.some(({ id, aliases }) => [id, ...aliases].some((name) => names.includes(name)));
}

export function idsOf(flaws: readonly Flaw[]): string {
  return flaws.map(({ id }) => id).join(', ');
}
