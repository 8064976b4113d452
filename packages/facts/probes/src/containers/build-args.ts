import { unquoted, wordsOf } from './instructions';

const REFERENCE = /\$(?:(\w+)|\{(\w+)(?:(:?)([-+?])((?:[^{}]|\{\w*\}){0,200}))?\})/g;
const LONGEST_VALUE = 1000;
/** The builder fills these in, so a default beside them says nothing. */
const AUTOMATIC = /^(?:BUILD|TARGET)(?:PLATFORM|OS|ARCH|VARIANT)$/;

export type BuildArgs = Map<string, string>;

/** Substitutes what is known. A variable that only the build could supply stays as written. */
export function expand(text: string, args: ReadonlyMap<string, string>): string {
  const substitute = (
    written: string,
    bare?: string,
    braced?: string,
    colon?: string,
    operator?: string,
    word = '',
  ): string => {
    const name = bare ?? braced ?? '';
    const value = args.get(name);
    if (value === undefined && AUTOMATIC.test(name)) return written;
    const isSet = value !== undefined && (value !== '' || colon !== ':');
    if (operator === '-') return isSet ? value : expand(word, args);
    if (operator === '+') return isSet ? expand(word, args) : '';
    return value ?? written;
  };
  return text.slice(0, LONGEST_VALUE).replace(REFERENCE, substitute).slice(0, LONGEST_VALUE);
}

/** Takes in an `ARG` above the first `FROM`, which is the only kind that reaches one. */
export function declare(rest: string, args: BuildArgs): void {
  for (const word of wordsOf(rest)) {
    const equals = word.indexOf('=');
    if (equals > 0) args.set(word.slice(0, equals), expand(unquoted(word.slice(equals + 1)), args));
  }
}
