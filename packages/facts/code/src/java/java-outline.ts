import { ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { escapedEnd, slashCommentEnd } from '../delimited';
import { dottedName, isName, scan, type Lexicon, type Token } from '../scanner';
import {
  emptyTopLevel,
  importedNameAt,
  simpleNameOf,
  type JvmOutline,
  type TopLevel,
} from './jvm-outline';
import { mentionsIn } from './mentions';
import { pack } from './name-list';

/** An import as nearly all are written. Its words would be nine in ten of a file's tokens. */
const PLAIN_IMPORT = /import (?:static )?[A-Za-z]\w*(?:\.[A-Za-z]\w*){1,24}(?:\.\*)?(?=;)/y;

const LEXICON: Lexicon = {
  phraseEnd(text, at) {
    PLAIN_IMPORT.lastIndex = at;
    return PLAIN_IMPORT.test(text) ? PLAIN_IMPORT.lastIndex : at;
  },
  commentEnd: slashCommentEnd,
  literalEnd(text, at, prefix) {
    const quote = text.startsWith('"""', at) ? '"""' : text.charAt(at);
    if (prefix !== '' || quote === '#' || quote === '`') return at;
    return escapedEnd(text, at + quote.length, quote);
  },
};

/** A set would hash every token, and an import is a long one. */
const OPENING_WORDS = ['package', 'import', 'class', 'interface', 'enum', 'record'];
/** Unqualified names that look like types. */
const NAMES =
  /(?<![\w$.\x80-\uffff])(?:(class|interface|enum|record)\s+)?([A-Z\xc0-\uffff][\w$\xc0-\uffff]*)/g;

function importAt(tokens: readonly Token[], at: number): string {
  const first = tokens[at]?.text;
  const isModified = (first === 'static' || first === 'module') && isName(tokens[at + 1]?.text);
  return isModified ? `${first}:${importedNameAt(tokens, at + 1)}` : importedNameAt(tokens, at);
}

function declarationsIn(tokens: readonly Token[]): TopLevel {
  const found = emptyTopLevel();
  const { shared } = found;
  let isPublic = false;
  tokens.forEach(({ text, line }, at) => {
    if (text === 'public' || text === '}' || text === ';') isPublic = text === 'public';
    if (text.startsWith('import '))
      found.imports.push({ name: text.slice('import '.length).replace(' ', ':'), line });
    if (!OPENING_WORDS.includes(text)) return;
    const before = tokens[at - 1]?.text;
    const next = tokens[at + 1];
    if (before === '.' || !next || !isName(next.text)) return;
    if (text === 'package') shared.package = dottedName(tokens, at + 1).join('.');
    else if (text === 'import') found.imports.push({ name: importAt(tokens, at + 1), line });
    else {
      const kind = before === '@' ? 'annotation' : text;
      shared.types.push(next.text);
      if (isPublic) found.exports.push({ name: next.text, kind, line: next.line });
    }
  });
  return found;
}

export function outlineJava(source: string): Result<JvmOutline, ReadProblem> {
  const hidden: number[] = [];
  const top = scan(source, LEXICON, 0, hidden);
  if (!top.ok) return top;
  const { exports, shared, imports } = declarationsIn(top.value);
  const imported = imports.map(({ name }) => simpleNameOf(name));
  const mentions = mentionsIn(source, { names: NAMES, hidden, imported });
  return ok({ exports, shared, imports: pack(imports), mentions });
}
