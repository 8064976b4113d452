import { at, type Node } from '@codegenie/parsers';

/** The line of an entry's `version` field. An entry without one has its version on its own line. */
export function versionLineOf(entry: Node, key = 'version'): number {
  return (at(entry, key) ?? entry).line;
}
