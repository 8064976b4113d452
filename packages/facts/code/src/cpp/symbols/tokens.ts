// The kinds of token that tell a macro from the code around it.

export interface Token {
  readonly text: string;
  readonly start: number;
}

export interface Surroundings {
  /** The tokens so far that the parser will see. */
  readonly kept: readonly Token[];
  /** Among statements, and not among declarations. */
  readonly isInBody: boolean;
  /** The names of the file's classes. */
  readonly classes: ReadonlySet<string>;
}

export const MACRO =
  /^(?:_*[A-Z][A-Z\d_]{2,}|_(?:In|Out|Inout)_\w*|__(?:cdecl|stdcall|declspec|attribute__|forceinline|extension__))$/;
export const WORD = /^[A-Za-z_]\w*$/;
export const TYPE =
  /^(?:void|bool|char|short|int|long|float|double|signed|unsigned|auto|(?:s?size|ptrdiff|u?int(?:ptr|\d+))_t)$/;
export const SPECIFIER =
  /^(?:static|inline|extern|const|constexpr|virtual|explicit|friend|template|typedef|typename|using|namespace|struct|class|union|enum|operator|public|private|protected)$/;
export const STATEMENT =
  /^(?:if|else|for|while|do|switch|case|return|goto|break|continue|throw|try|new|delete|sizeof)$/;

/** Just past the brackets that open at `at`, if any do. */
export function pastArguments(tokens: readonly Token[], at: number): number {
  if (tokens[at]?.text !== '(') return at;
  let depth = 0;
  for (let end = at; end < Math.min(tokens.length, at + 400); end += 1) {
    depth += Number(tokens[end]?.text === '(') - Number(tokens[end]?.text === ')');
    if (depth === 0) return end + 1;
  }
  return at;
}

/** A word that is no keyword. */
export function isPlainWord(text = ''): boolean {
  return WORD.test(text) && !TYPE.test(text) && !SPECIFIER.test(text) && !STATEMENT.test(text);
}
