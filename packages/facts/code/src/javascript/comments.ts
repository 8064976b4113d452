// The imports that the compiler follows in comments.
import type { Comment } from 'oxc-parser';
import type { FoundImport } from './found';

const TAG = /(?<=[\s*])@(\w+)/g;
const TYPED_TAGS =
  /^(?:type|typedef|param|arg|argument|returns?|prop|property|template|extends|augments|implements|satisfies|this|throws|enum|yields)$/;
const IMPORT_TAG = /^[^'"]*?\bfrom[\s*]*(['"])([^'"\n]+)\1/g;
const IMPORT_TYPE = /\bimport\([\s*]*(['"])([^'"\n]+)\1/g;
const REFERENCE = /^\/\s*<reference\s+path\s*=\s*(['"])([^'"\n]+)\1/;

/** The `{…}` that a tag's text starts with. What follows it is prose. */
function typeIn(text: string): string {
  if (!/^[\s*]*\{/.test(text)) return '';
  let depth = 0;
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth === 0) return text.slice(0, index);
  }
  return text;
}

function inJsDoc({ value, start }: Comment): FoundImport[] {
  const tags = [...value.matchAll(TAG)];
  return tags.flatMap(({ 0: tag, 1: name = '', index }, at) => {
    const from = index + tag.length;
    const text = value.slice(from, tags[at + 1]?.index);
    const matches =
      name === 'import'
        ? text.matchAll(IMPORT_TAG)
        : (TYPED_TAGS.test(name) ? typeIn(text) : '').matchAll(IMPORT_TYPE);
    return Array.from(matches, (match): FoundImport => {
      const end = start + '/*'.length + from + match.index + match[0].length;
      return { start: end - 1, specifier: match[2] ?? '', kind: 'type' };
    });
  });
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
    const { value } = comment;
    return !isTyped && value.startsWith('*') && value.includes('import') ? inJsDoc(comment) : [];
  });
}
