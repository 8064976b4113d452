import type { ImportRow } from './facts';

export type Resolution = Pick<ImportRow, 'target' | 'package'>;

export const NOT_FOUND: Resolution = { target: null, package: null };

export function inRepository(target: string | undefined): Resolution {
  return { target: target ?? null, package: null };
}

export function outside(name: string): Resolution {
  return { target: null, package: name };
}

/** No real name has more parts. Longer ones are cut, since resolving tries each prefix. */
export const MOST_PARTS = 64;
