import { ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { escapedEnd, slashCommentEnd } from '../delimited';
import type { Export } from '../facts';
import { MOST_PARTS } from '../resolution';
import { dottedName, isName, scan, type Lexicon, type Token } from '../scanner';

export type JavaOutline = {
  exports: Export[];
  /** `types` has every top-level one, public or not. */
  shared: { package: string; types: string[] };
  /** Each is a name, which may start with `static:` or `module:` and end in `.*`. Objects would triple the memos. */
  imports: string[];
  importLines: number[];
  /** The names that a wildcard may have brought in. */
  mentions: string[];
};

const LEXICON: Lexicon = {
  commentEnd: slashCommentEnd,
  literalEnd(text, at, prefix) {
    const quote = text.startsWith('"""', at) ? '"""' : text.charAt(at);
    if (prefix !== '' || quote === '#' || quote === '`') return at;
    return escapedEnd(text, at + quote.length, quote);
  },
};

const TYPE_KINDS = new Set(['class', 'interface', 'enum', 'record']);

function importAt(tokens: readonly Token[], at: number): string {
  const first = tokens[at]?.text;
  const isModified = (first === 'static' || first === 'module') && isName(tokens[at + 1]?.text);
  const start = isModified ? at + 1 : at;
  const parts = dottedName(tokens, start);
  const isWildcard = tokens[start + 2 * parts.length]?.text === '*';
  return `${isModified ? `${first}:` : ''}${parts.slice(0, MOST_PARTS).join('.')}${isWildcard ? '.*' : ''}`;
}

function declarationsIn(tokens: readonly Token[]): JavaOutline {
  const shared: JavaOutline['shared'] = { package: '', types: [] };
  const found: JavaOutline = { exports: [], shared, imports: [], importLines: [], mentions: [] };
  let isPublic = false;
  tokens.forEach(({ text, line }, at) => {
    if (text === 'public' || text === '}' || text === ';') isPublic = text === 'public';
    if (text !== 'package' && text !== 'import' && !TYPE_KINDS.has(text)) return;
    const before = tokens[at - 1]?.text;
    const next = tokens[at + 1];
    if (before === '.' || !next || !isName(next.text)) return;
    if (text === 'package') shared.package = dottedName(tokens, at + 1).join('.');
    else if (text === 'import') {
      found.imports.push(importAt(tokens, at + 1));
      found.importLines.push(line);
    } else {
      const kind = before === '@' ? 'annotation' : text;
      shared.types.push(next.text);
      if (isPublic) found.exports.push({ name: next.text, kind, line: next.line });
    }
  });
  return found;
}

/** Unqualified names that look like types, apart from the types that the file declares. */
function mentionsIn(tokens: readonly Token[]): string[] {
  const named = new Set<string>();
  const declared = new Set<string>();
  tokens.forEach(({ text }, at) => {
    if (!isName(text) || /^[a-z]/.test(text)) return;
    const before = tokens[at - 1]?.text ?? '';
    if (before !== '.') (TYPE_KINDS.has(before) ? declared : named).add(text);
  });
  return [...named].filter((name) => !declared.has(name)).sort();
}

export function outline(source: string): Result<JavaOutline, ReadProblem> {
  const top = scan(source, LEXICON, 0);
  if (!top.ok) return top;
  const found = declarationsIn(top.value);
  if (!found.imports.some((name) => name.endsWith('.*') && !name.includes(':'))) return ok(found);
  const whole = scan(source, LEXICON);
  return whole.ok ? ok({ ...found, mentions: mentionsIn(whole.value) }) : whole;
}
