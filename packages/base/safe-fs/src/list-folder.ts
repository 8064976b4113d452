import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, kindOf, type PathKind } from './inspect';

/** What is directly in a folder, sorted by name, or undefined if it cannot be read. */
export function listFolder(path: string): { name: string; kind: PathKind }[] | undefined {
  return attempt(() => readdirSync(path))
    ?.sort()
    .map((name) => ({ name, kind: kindOf(join(path, name)) }));
}
