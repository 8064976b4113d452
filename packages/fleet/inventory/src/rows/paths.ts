import type { BuiltInFacts } from '@codegenie/probes/facts';
import type { Row } from './row';

/** A link or a submodule exists too, though it is not scanned. */
export function pathsOf(facts: Partial<BuiltInFacts>, files: readonly string[]): string[] {
  const unscanned = (facts.index_health?.not_scanned ?? []).map(({ file }) => file);
  return [...new Set([...files, ...unscanned])].sort();
}

/** Its role is always `main`: whoever asks for a path means that path, even among the examples. */
export function pathRow(path: string): Row {
  return { kind: 'path', name: path, version: null, role: 'main', file: path, line: null };
}
