import type { Repository } from '@codegenie/fleet';
import { makeFolder } from '@codegenie/testing';
import type { Row } from '../src';
import { writeEntry } from '../src/store';

export function row(
  kind: Row['kind'],
  name: string,
  version: string | null = null,
  rest: Partial<Row> = {},
): Row {
  const usual =
    kind === 'package' && ({ ecosystem: 'npm', direct: true, scope: 'runtime' } as const);
  return { kind, name, version, ...usual, role: 'main', file: 'f', line: 1, ...rest };
}

export function repository(name: string): Repository {
  return { name, key: name, entry: name };
}

/** A store that holds these rows for each repository. */
export function stock(fleet: Record<string, Row[]>, failedProbes: string[] = []) {
  const store = makeFolder();
  for (const [name, rows] of Object.entries(fleet)) {
    const about = {
      name,
      source: 'worktree',
      branch: null,
      commit: null,
      gathered_at: '2026-01-02T03:04:05Z',
    } as const;
    writeEntry(store, name, { ...about, failed_probes: failedProbes, unread_files: [] }, rows);
  }
  return { store, repositories: Object.keys(fleet).map(repository) };
}
