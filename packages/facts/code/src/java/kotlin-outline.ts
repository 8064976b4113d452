import { ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { dottedName, isName, scan, type Token } from '../scanner';
import {
  emptyTopLevel,
  importedNameAt,
  simpleNameOf,
  type JvmOutline,
  type TopLevel,
} from './jvm-outline';
import { LEXICON } from './kotlin-lexicon';
import { mentionsIn } from './mentions';
import { pack } from './name-list';

const KINDS = new Map([
  ['class', 'class'],
  ['interface', 'interface'],
  ['object', 'object'],
  ['typealias', 'type'],
  ['fun', 'function'],
  ['val', 'const'],
  ['var', 'var'],
]);
const MODIFIER =
  /^(?:public|internal|private|open|abstract|final|sealed|data|value|enum|annotation|fun|inline|infix|operator|suspend|tailrec|external|const|lateinit|expect|actual)$/;
/** No declaration has more tokens between its keyword and its name. */
const LONGEST_RECEIVER = 64;
/** An unqualified capitalised name, or any name that is called, with its dot if it has one. */
const NAMES =
  /(?:(?<![\w$.])|(?=\.))(?:(class|interface|object|typealias|fun(?= +\w+\()|va[lr](?= +\w+ *[:=])) +)?([A-Z]\w*|\.?[a-z]\w*(?= ?[({]))/g;
const JVM_NAME = /^@file:\s*(?:kotlin\.jvm\.)?JvmName\(\s*"(\w+)"/m;

function modifiersBefore(tokens: readonly Token[], at: number): string[] {
  const modifiers: string[] = [];
  for (
    let text;
    modifiers.length < 8 && MODIFIER.test((text = tokens[at - 1]?.text ?? ''));
    at -= 1
  )
    modifiers.push(text);
  return modifiers;
}

/** The name in `fun <T> Receiver<T>.name(` or `val Receiver.name`. */
function memberNameAfter(tokens: readonly Token[], keyword: number): Token | undefined {
  let angles = 0;
  for (let at = keyword + 1; at < keyword + LONGEST_RECEIVER; at += 1) {
    const text = tokens[at]?.text;
    if (text === '<') angles += 1;
    else if (text === '>' && tokens[at - 1]?.text !== '-') angles -= 1;
    else if (angles === 0 && isName(text) && !/^[.<?]$/.test(tokens[at + 1]?.text ?? ''))
      return tokens[at];
  }
  return undefined;
}

function declare(found: TopLevel, tokens: readonly Token[], at: number, usual: string): void {
  const keyword = tokens[at]?.text ?? '';
  const before = tokens[at - 1]?.text;
  // `A::class`, an anonymous function, and the `fun` of `fun interface`.
  if (before === ':' || before === '=' || tokens[at + 1]?.text === 'interface') return;
  const named = /^(?:fun|val|var)$/.test(keyword) ? memberNameAfter(tokens, at) : tokens[at + 1];
  const modifiers = modifiersBefore(tokens, at);
  if (!named || !isName(named.text)) return;
  const { text: name, line } = named;
  const isPrivate = modifiers.includes('private');
  // A file can import the members of its own private class.
  if (
    isPrivate &&
    !found.imports.some((one) => one.name.startsWith(`${found.shared.package}.${name}.`))
  )
    return;
  const kind = modifiers.find((one) => one === 'enum' || one === 'annotation') ?? usual;
  found.shared.types.push(name);
  if (!isPrivate && !modifiers.includes('internal')) found.exports.push({ name, kind, line });
}

export function outlineKotlin(source: string): Result<JvmOutline, ReadProblem> {
  const hidden: number[] = [];
  const scanned = scan(source, LEXICON, 0, hidden);
  if (!scanned.ok) return scanned;
  const tokens = scanned.value.map((one) =>
    one.text.startsWith('`') ? { ...one, text: one.text.slice(1, -1) } : one,
  );
  const found = emptyTopLevel();
  const imported: string[] = [];
  scanned.value.forEach(({ text, line }, at) => {
    const kind = KINDS.get(text);
    if (tokens[at - 1]?.text === '.') return;
    if (kind !== undefined) return declare(found, tokens, at, kind);
    if (!isName(tokens[at + 1]?.text)) return;
    if (text === 'package') found.shared.package = dottedName(tokens, at + 1).join('.');
    else if (text === 'as' && line === found.imports.at(-1)?.line)
      imported.splice(-1, 1, tokens[at + 1]?.text ?? '');
    else if (text === 'import') {
      const name = importedNameAt(tokens, at + 1);
      found.imports.push({ name, line });
      imported.push(simpleNameOf(name));
    }
  });
  const types = [...new Set([...found.shared.types, ...(JVM_NAME.exec(source)?.slice(1) ?? [])])];
  // Overloads count once.
  const exports = new Map(found.exports.toReversed().map((one) => [one.name, one]));
  return ok({
    shared: { ...found.shared, types },
    exports: [...exports.values()],
    imports: pack(found.imports),
    mentions: mentionsIn(source, { names: NAMES, hidden, imported: [...imported, ...types] }),
  });
}
