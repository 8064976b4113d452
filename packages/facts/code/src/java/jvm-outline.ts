import type { Export } from '../facts';
import { MOST_PARTS } from '../resolution';
import { dottedName, type Token } from '../scanner';
import type { Mentions } from './mentions';

export type JvmOutline = {
  exports: Export[];
  /** `types` has every top-level name that another file can use, Kotlin's functions and properties too. */
  shared: { package: string; types: string[] };
  /** Each is a name, which may start with `static:` or `module:` and end in `.*`. Objects would triple the memos. */
  imports: string[];
  importLines: number[];
  mentions: Mentions;
};

export function emptyOutline(): JvmOutline {
  const shared = { package: '', types: [] };
  return { exports: [], shared, imports: [], importLines: [], mentions: '' };
}

export function importedNameAt(tokens: readonly Token[], start: number): string {
  const parts = dottedName(tokens, start);
  const isWildcard = tokens[start + 2 * parts.length]?.text === '*';
  return `${parts.slice(0, MOST_PARTS).join('.')}${isWildcard ? '.*' : ''}`;
}

export function simpleNameOf(imported: string): string {
  return imported.slice(imported.lastIndexOf('.') + 1);
}
