// What the keys of an override select, in the spelling of any JavaScript tool.
import { overlaps } from '@codegenie/versions';
import type { Release, Requirement } from '../recipe';
import { allows, splitAlias, splitDescriptor } from './specifiers';

/** The packages of `a>b@1`, `**\/a/@b/c` or `b@>1`. npm's `.` stands for the key above it. */
export function packagesIn(key: string): string[] {
  return key
    .split(/(?<![ |@:])>/)
    .flatMap((part) => part.match(/@[^/]*\/[^/]*|[^/]+/g) ?? [])
    .filter((one) => one !== '.' && one !== '**');
}

/**
 * Whether an override with this selector replaces what `parent` asks for. The tools differ over
 * peers, aliases and longer paths, so there the parent's own range is taken to hold.
 */
export function selects(selector: readonly string[], need: Requirement, parent: Release): boolean {
  if (need.isPeer || need.alias !== undefined || selector.length > 2) return false;
  const [name, range] = splitDescriptor(selector.at(-1) ?? '');
  if (name !== need.name) return false;
  if (range !== '' && !overlaps('npm', splitAlias(range).range, need.range)) return false;
  const [parentName, parentRange] = splitDescriptor(selector.at(-2) ?? parent.name);
  return parentName === parent.name && (parentRange === '' || allows(parentRange, parent.version));
}
