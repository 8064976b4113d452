// The imports that the compiler follows in comments.
import type { Comment } from 'oxc-parser';
import { tagsIn, type DocTag } from './doc-tags';
import type { FoundImport } from './found';

const IMPORT_TAG = /^[^'"]*?\bfrom[\s*]*(['"])([^'"\n]+)\1/g;
const IMPORT_TYPE = /\bimport\([\s*]*(['"])([^'"\n]+)\1/g;
const REFERENCE = /^\/\s*<reference\s+path\s*=\s*(['"])([^'"\n]+)\1/;

function inTag({ name, text, start, head }: DocTag): FoundImport[] {
  const matches = name === 'import' ? text.matchAll(IMPORT_TAG) : head.matchAll(IMPORT_TYPE);
  return Array.from(matches, ({ 0: whole, 2: specifier = '', index }) => ({
    start: start + index + whole.length - 1,
    specifier,
    kind: 'type',
  }));
}

function inDirective({ value, start }: Comment): FoundImport[] {
  const path = REFERENCE.exec(value)?.[2];
  if (path === undefined) return [];
  return [{ start, specifier: /^[./]/.test(path) ? path : `./${path}`, kind: 'type' }];
}

/** JSDoc types count only in JavaScript. */
export function importsInComments(comments: readonly Comment[], isTyped: boolean): FoundImport[] {
  return comments.flatMap((comment) => {
    if (comment.type === 'Line') return inDirective(comment);
    return !isTyped && comment.value.includes('import') ? tagsIn(comment).flatMap(inTag) : [];
  });
}
