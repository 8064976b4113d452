// The uses of macros that are no syntax: a head before a block, a line that declares something, and a type
// or an operator as an argument. Each is hidden from the parser, or replaced by a stand-in.
import {
  isPlainWord,
  MACRO,
  pastArguments,
  SPECIFIER,
  TYPE,
  WORD,
  type Surroundings,
  type Token,
} from './tokens';

/** The tokens from `from` to just before `to`. `text` is written where they start. */
export interface Cut {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

const ITEM_END = /^[;{}:]?$/;
const KEYWORD =
  /^(?:catch|decltype|align(?:of|as)|_Alignof|_*typeof_*|typeid|requires|constexpr|noexcept|__except)$/;
const CONDITION = 'if(0)';

/** Whether a brace after these tokens opens statements or values. Otherwise it opens declarations. */
export function opensBody(kept: readonly Token[]): boolean {
  if (/^(?:[)=]|const|noexcept|override|try)$/.test(kept.at(-1)?.text ?? '')) return true;
  for (
    let at = kept.length - 1, text;
    (text = kept[at]?.text) && !/^(?:[;{}]|->)$/.test(text);
    at -= 1
  )
    if (/^(?:class|struct|union|namespace|extern)$/.test(text)) return false;
  return true;
}

/** Between the brackets at `open` and just before `end`. */
function argumentsIn(tokens: readonly Token[], open: number, end: number): Cut[] {
  const found: Cut[] = [];
  let depth = 0;
  for (let from = open + 1, at = from; at < end; at += 1) {
    const text = tokens[at]?.text ?? '';
    if (at === end - 1 || (text === ',' && depth === 0)) {
      if (at > from) found.push({ from, to: at, text: '_' });
      from = at + 1;
    }
    depth += Number('([{'.includes(text)) - Number(')]}'.includes(text));
  }
  return found;
}

function isNoExpression(tokens: readonly Token[], { from, to }: Cut): boolean {
  const first = tokens[from]?.text ?? '';
  if (/^(?:[*&/%|^<=-]|\+)$/.test(tokens[to - 1]?.text ?? ''))
    return to - from === 1 || /^[*&]$/.test(tokens[to - 1]?.text ?? '');
  // The comma before it was one of a template's.
  if (tokens.slice(from, to).some(({ text }) => text === '>')) return false;
  // `int(size)` is a conversion.
  if (TYPE.test(first)) return !/^[({]$/.test(tokens[from + 1]?.text ?? '');
  return /^(?:const|struct|union|enum|throw|return)$/.test(first);
}

function isDeclaration(tokens: readonly Token[], at: number): boolean {
  return WORD.test(tokens[at]?.text ?? '') && /^(?:\w+|[*&<]|::)$/.test(tokens[at + 1]?.text ?? '');
}

function amongStatements(tokens: readonly Token[], at: number, before: string): Cut[] {
  const name = tokens[at]?.text ?? '';
  const end = pastArguments(tokens, at + 1);
  const hasArguments = end > at + 1;
  const startsStatement = ITEM_END.test(before) || before === 'else';
  const isLoop = /for_?each/i.test(name) && hasArguments && /^[{\w]/.test(tokens[end]?.text ?? '');
  // Its arguments are read as a condition, unless one declares a variable.
  if (startsStatement && isLoop && !isDeclaration(tokens, at + 2))
    return [{ from: at, to: at + 1, text: 'while' }];
  // As in `SECTION("adds") {` and `TRY {`. An `else` may follow it.
  if (startsStatement && tokens[end]?.text === '{' && (hasArguments || MACRO.test(name)))
    return [{ from: at, to: end, text: name.length >= CONDITION.length ? CONDITION : '' }];
  const isDeclared =
    (WORD.test(before) && !/^(?:return|else)$/.test(before)) || /^[*&<>]$/.test(before);
  if (!hasArguments || (isDeclared && !MACRO.test(name))) return [];
  return argumentsIn(tokens, at + 1, end).filter((one) => isNoExpression(tokens, one));
}

function amongDeclarations(tokens: readonly Token[], at: number): Cut[] {
  const textAt = (position: number): string => tokens[position]?.text ?? '';
  const end = pastArguments(tokens, at + 1);
  const after = textAt(end);
  if (end === at + 1) {
    // A word for `static inline`, as in `fast Cart *make(`.
    const next = textAt(end + 1);
    const isNamed =
      next === '*' || (isPlainWord(next) && !MACRO.test(next) && textAt(end + 2) === '(');
    const isType = TYPE.test(after) || (isPlainWord(after) && !MACRO.test(after) && isNamed);
    return isType ? [{ from: at, to: end, text: '' }] : [];
  }
  if (!/[A-Z]{3}/.test(textAt(at))) return [];
  // As in `TEST_CASE("adds") {`, whose arguments must pass for parameters.
  if (after === '{' && MACRO.test(textAt(at)))
    return argumentsIn(tokens, at + 1, end).filter(
      ({ from, to }) => to > from + 1 || !isPlainWord(textAt(from)),
    );
  // As in `MOCK_METHOD(void, add, (int));` and `BENCHMARK(add)->Arg(1);`.
  if ((after === ';' || after === '->') && MACRO.test(textAt(at))) {
    let last = end;
    while (textAt(last) === '->') last = pastArguments(tokens, last + 2);
    return textAt(last) === ';' ? [{ from: at, to: last + 1, text: '' }] : [];
  }
  if (!isPlainWord(after) || MACRO.test(after)) return [];
  // `API(Cart *) make(` wraps a type, and `LIST_ENTRY(cart) link;` makes one.
  if (textAt(end + 1) !== '(') return [{ from: at + 1, to: end, text: '' }];
  return [
    { from: at, to: at + 2, text: '' },
    { from: end - 1, to: end, text: '' },
  ];
}

/** For the word at `at`, in the order of the source. */
export function cutsAt(
  tokens: readonly Token[],
  at: number,
  { kept, isInBody, classes }: Surroundings,
): Cut[] {
  const name = tokens[at]?.text ?? '';
  if (!isPlainWord(name) || KEYWORD.test(name) || classes.has(name)) return [];
  const before = kept.at(-1)?.text ?? '';
  if (isInBody) return amongStatements(tokens, at, before);
  const startsItem =
    /^[;{}]?$/.test(before) || (before === ':' && SPECIFIER.test(kept.at(-2)?.text ?? ''));
  return startsItem ? amongDeclarations(tokens, at) : [];
}
