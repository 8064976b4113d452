// Tells the macros that stand for attributes, keywords or nothing, by their spelling and their place.
import {
  isPlainWord,
  MACRO,
  pastArguments,
  SPECIFIER,
  STATEMENT,
  TYPE,
  WORD,
  type Surroundings,
  type Token,
} from './tokens';

const BEFORE_ITEM = /^[;{}:>]?$/;

/** As in `API Foo *make(`, and not in `HANDLE file;`. */
function startsDeclaration(tokens: readonly Token[], at: number): boolean {
  const first = tokens[at]?.text ?? '';
  const second = tokens[at + 1]?.text ?? '';
  // In `SIZE const size = 1`, the word before is the type.
  if (first === 'const')
    return !/^[*&]$/.test(second) && !/^[=;,)[]$/.test(tokens[at + 2]?.text ?? '');
  if (first === '~') return true;
  if (TYPE.test(first) || SPECIFIER.test(first)) return true;
  return WORD.test(first) && (WORD.test(second) || /^(?:[*&<]|::)$/.test(second));
}

/** Whether the last of these tokens ends a function's parameters, and no condition or cast. */
function endsParameters(kept: readonly Token[]): boolean {
  let depth = 0;
  for (let at = kept.length - 1; at > Math.max(0, kept.length - 400); at -= 1) {
    const text = kept[at]?.text ?? '';
    if (depth === 0 && /^(?:const|noexcept|override)$/.test(text)) continue;
    if (depth === 0 && text !== ')') return false;
    depth += Number(text === ')') - Number(text === '(');
    const name = kept[at - 1]?.text ?? '';
    if (depth > 0) continue;
    const isOperator = kept.slice(Math.max(0, at - 3), at).some((one) => one.text === 'operator');
    return text === '(' && (isOperator || (WORD.test(name) && !STATEMENT.test(name)));
  }
  return false;
}

/** Whether these tokens end with a type and a name, as `Cart *cart` does and `static Cart` does not. */
function endsVariable(kept: readonly Token[]): boolean {
  const [outer, type = '', name] = [-3, -2, -1].map((at) => kept.at(at)?.text);
  const isType = isPlainWord(type) || TYPE.test(type) || /^[*&>]$/.test(type);
  if (name === ']') return true;
  return isPlainWord(name) && (isType || (type === 'const' && outer === '*'));
}

/** Whether a class's name and body follow, after a few more macros. */
function startsClass(tokens: readonly Token[], at: number, moreMacros = 4): boolean {
  const text = tokens[at]?.text ?? '';
  if (/^(?:[{:]|final)$/.test(tokens[at + 1]?.text ?? ''))
    return isPlainWord(text) && text !== 'final';
  return (
    moreMacros > 0 &&
    MACRO.test(text) &&
    startsClass(tokens, pastArguments(tokens, at + 1), moreMacros - 1)
  );
}

/** As in `template <class T, ENABLE_IF(x)>`. It is taken with its comma. */
function lastTemplateParameter(tokens: readonly Token[], at: number): number {
  const end = MACRO.test(tokens[at + 1]?.text ?? '') ? pastArguments(tokens, at + 2) : at;
  const isLast =
    end > at + 2 && tokens[end]?.text === '>' && WORD.test(tokens[end + 1]?.text ?? '');
  return isLast ? end - at : 0;
}

/** As in `EXPORT(void run(int a)) {`. Gives the place of the bracket that closes the macro. */
export function endOfWrapper(
  tokens: readonly Token[],
  at: number,
  before: string,
): number | undefined {
  if (!MACRO.test(tokens[at]?.text ?? '') || !/^[;{}]?$/.test(before)) return undefined;
  const end = pastArguments(tokens, at + 1) - 1;
  const inner = tokens.slice(at + 2, end);
  const open = inner.findIndex(({ text }) => text === '(');
  const isHead =
    open > 1 && inner.slice(0, open).every(({ text }) => text === '*' || WORD.test(text));
  const isWhole = isHead && pastArguments(inner, open) === inner.length;
  // `CHECK(a * size(b));` is a statement, so without a body it takes a keyword to tell.
  const first = inner[0]?.text ?? '';
  const after = tokens[end + 1]?.text;
  const isDeclared =
    after === '{' || (after === ';' && (TYPE.test(first) || SPECIFIER.test(first)));
  return isWhole && startsDeclaration(inner, 0) && isDeclared ? end : undefined;
}

/** How many tokens from `at` on are noise. */
export function noiseAt(
  source: string,
  tokens: readonly Token[],
  at: number,
  { kept, isInBody, classes }: Surroundings,
): number {
  const textAt = (position: number): string => tokens[position]?.text ?? '';
  const before = kept.at(-1)?.text ?? '';
  // A macro can take a type, which without its keyword reads as an expression too.
  if (textAt(at) === 'struct')
    return Number(/^[(,]$/.test(before) && /^[,)]$/.test(textAt(at + 2)));
  if (textAt(at) === ',') return lastTemplateParameter(tokens, at);
  if (/^(?:PRI|SCN)[diouxX][A-Z\d]+$/.test(textAt(at)) && before.endsWith('"')) return 1;
  // A unit, as in `64 KB`.
  if (/^\d/.test(before) && /^[A-Z]+$/.test(textAt(at))) return 1;
  if (!MACRO.test(textAt(at))) return 0;
  if (before === 'if') return Number(textAt(at).includes('CONSTEXPR'));
  const end = pastArguments(tokens, at + 1);
  const after = textAt(end);
  const hasArguments = end > at + 1;
  const isWord = WORD.test(after);
  const endsLine =
    after === '' || source.slice(tokens[end - 1]?.start, tokens[end]?.start).includes('\n');

  function isOne(): boolean {
    if (/^__[a-z]/.test(textAt(at))) return true;
    if (before.endsWith('"') && kept.at(-2)?.text !== 'extern') return true;
    if (after.startsWith('"')) return true;
    // Two in a row that stand for strings.
    if (/^[(,]$/.test(before) && MACRO.test(after) && /^[,)]$/.test(textAt(end + 1)))
      return isInBody;
    if (/^(?:class|struct|union|enum)$/.test(before)) return startsClass(tokens, end);
    // An attribute, as in `int count GUARDED_BY(lock);`.
    if (/^[;={]$/.test(after) && hasArguments && endsVariable(kept)) return true;
    if (
      (/^(?:[{;=:]|->|override|noexcept)$/.test(after) || MACRO.test(after)) &&
      endsParameters(kept)
    )
      return true;
    // A calling convention, as in `(WINAPI *callback)(`.
    if (before === '(' && after === '*') return textAt(end + 2) + textAt(end + 3) === ')(';
    // Between a type and a name.
    if (TYPE.test(before) || before === '*') return isWord && !hasArguments;
    const isTypeName = WORD.test(before) && !SPECIFIER.test(before) && !STATEMENT.test(before);
    if (isTypeName) return isWord && !hasArguments && /^(?:\(|::)$/.test(textAt(end + 1));
    if (BEFORE_ITEM.test(before) && endsLine && (isWord || /^[}~[]?$/.test(after))) {
      // A return type can have a line of its own.
      const isReturnType =
        !hasArguments &&
        isWord &&
        textAt(end + 1) === '(' &&
        !classes.has(after) &&
        !STATEMENT.test(after) &&
        !MACRO.test(after);
      // An enum or an initializer can hold just one name.
      const isInStruct = kept.slice(-3).some(({ text }) => /^(?:struct|union|class)$/.test(text));
      const isOnlyItem = textAt(at - 1) === '{' && after === '}' && !hasArguments && !isInStruct;
      return !isReturnType && !isOnlyItem;
    }
    if (!BEFORE_ITEM.test(before) && !SPECIFIER.test(before) && !/^[(,\]]$/.test(before))
      return false;
    const isConstructor = classes.has(after) && textAt(end + 1) === '(';
    return isConstructor || STATEMENT.test(after) || startsDeclaration(tokens, end);
  }

  return isOne() ? end - at : 0;
}
