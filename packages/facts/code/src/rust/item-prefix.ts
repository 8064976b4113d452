// What stands before an item's keyword: attributes, visibility and qualifiers.
import { closerOf, type Token } from '../scanner';

export interface ItemPrefix {
  /** The position of the first token after it. */
  readonly end: number;
  /** Plain `pub`. `pub(crate)` and the like export nothing. */
  readonly isPublic: boolean;
  readonly isMacroExport: boolean;
  /** From `#[path]`, or from each `#[cfg_attr(…, path)]`. */
  readonly paths: string[];
}

function isQualifier(text: string, next: string): boolean {
  if (text === 'const') return /^(?:fn|async|unsafe|extern)$/.test(next);
  if (text === 'extern') return next !== 'crate';
  return /^(?:async|unsafe|safe|auto)$/.test(text) || text.startsWith('"');
}

function pathsIn(attribute: readonly Token[]): string[] {
  if (attribute[0]?.text !== 'path' && attribute[0]?.text !== 'cfg_attr') return [];
  return attribute.flatMap(({ text }, at) => {
    const value = text === 'path' ? (attribute[at + 2]?.text ?? '') : '';
    return value.includes('"') ? value.slice(value.indexOf('"') + 1, value.lastIndexOf('"')) : [];
  });
}

export function prefixAt(tokens: readonly Token[], start: number): ItemPrefix {
  const paths: string[][] = [];
  let isPublic = false;
  let isMacroExport = false;
  for (let at = start; ; at += 1) {
    const text = tokens[at]?.text ?? '';
    const next = tokens[at + 1]?.text ?? '';
    if (text === '#' && next === '[') {
      const attribute = tokens.slice(at + 2, closerOf(tokens, at + 1));
      paths.push(pathsIn(attribute));
      isMacroExport ||= attribute.some((token) => token.text === 'macro_export');
      at += attribute.length + 2;
    } else if (text === 'pub' && next === '(') at = closerOf(tokens, at + 1);
    else if (text === 'pub') isPublic = true;
    else if (!isQualifier(text, next))
      return { end: at, isPublic, isMacroExport, paths: paths.flat() };
  }
}
