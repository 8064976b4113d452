// Invented advisories in OSV's form.
import type { FileTree } from './folders';

interface Invented {
  /** As OSV names it. By default, npm. */
  readonly ecosystem?: string;
  readonly introduced?: string;
  readonly fixed?: string;
  /** In place of `introduced` and `fixed`. */
  readonly events?: readonly object[];
  /** GitHub's word, such as `HIGH`. */
  readonly rating?: string;
  /** More fields of its one `affected` entry. */
  readonly entry?: object;
  /** More fields of the record. */
  readonly [field: string]: unknown;
}

export function osvRecord(id: string, name: string, invented: Invented = {}): { id: string } {
  const { ecosystem = 'npm', introduced = '0', fixed, events, rating, entry, ...rest } = invented;
  const bounds = events ?? [{ introduced }, ...(fixed === undefined ? [] : [{ fixed }])];
  const record = {
    id,
    modified: new Date().toISOString(),
    summary: `A flaw in ${name}`,
    affected: [
      { package: { ecosystem, name }, ranges: [{ type: 'ECOSYSTEM', events: bounds }], ...entry },
    ],
    ...(rating !== undefined && { database_specific: { severity: rating } }),
    ...rest,
  };
  return record;
}

/** A file for each, for `makeFolder`. */
export function osvFiles(...records: readonly { readonly id: string }[]): FileTree {
  return Object.fromEntries(records.map((one) => [`${one.id}.json`, JSON.stringify(one)]));
}
