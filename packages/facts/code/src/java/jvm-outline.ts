import type { Export } from '../facts';
import { MOST_PARTS } from '../resolution';
import { dottedName, type Token } from '../scanner';
import type { NameAt, NameList } from './name-list';

export type JvmOutline = {
  exports: Export[];
  /** `types` has every top-level name that another file can use, Kotlin's functions and properties too. */
  shared: { package: string; types: string[] };
  /** A name may start with `static:` or `module:`, and end in `.*`. */
  imports: NameList;
  mentions: NameList;
};

/** What the top level of a file says. */
export type TopLevel = Pick<JvmOutline, 'exports' | 'shared'> & { imports: NameAt[] };

export function emptyTopLevel(): TopLevel {
  return { exports: [], shared: { package: '', types: [] }, imports: [] };
}

export function importedNameAt(tokens: readonly Token[], start: number): string {
  const parts = dottedName(tokens, start);
  const isWildcard = tokens[start + 2 * parts.length]?.text === '*';
  return `${parts.slice(0, MOST_PARTS).join('.')}${isWildcard ? '.*' : ''}`;
}

export function simpleNameOf(imported: string): string {
  return imported.slice(imported.lastIndexOf('.') + 1);
}
