// The definitions that a settings file may name: classes by their whole names, entry points and handlers.
import { maskCredentials } from '@codegenie/sanitizer';

export interface WholeName {
  /** Its package or module, if that is given, then its types, then any member. */
  readonly parts: readonly string[];
  readonly at: number;
}

const WORD = String.raw`[A-Za-z_]\w{0,100}`;
const SEPARATOR = String.raw`\.|\\{1,2}|::|[$+#]`;
const START = String.raw`(?<![\w.$\\/@:-])`;

/** The first group of each is the name. */
const FORMS = [
  // `shop.cart.Cart#total`, `Shop\Cart::total` or `Shop::Cart`.
  String.raw`${START}\\?((?:[a-z_]\w{0,100}\.){1,20}[A-Z]\w{0,100}(?:(?:${SEPARATOR})${WORD}){0,10})`,
  String.raw`${START}\\?([A-Z]\w{0,100}(?:(?:${SEPARATOR})${WORD}){1,20})`,
  // Python's `shop.cli:main`. Without a dot, it looks like a user and a password.
  String.raw`${START}((?:${WORD}\.){1,20}${WORD}:[A-Za-z_]{1,100}|${WORD}:(?:\w{0,20}app|application|main|cli|run))(?![\w@:-])`,
  // Android's `".ui.CartActivity"`.
  String.raw`(?<==")\.((?:${WORD}\.){0,20}[A-Z]\w{0,100})"`,
  // A cloud function's `src/cart.total`, or a job's class.
  String.raw`\b(?:[Hh]andler|class): {1,10}["']?((?:[\w-]{1,100}[./]){0,20}${WORD})(?=["']?\r?$)`,
].map((source) => new RegExp(source, 'gm'));

const SECRET_KEY = /(?:passw(?:or)?d|pwd|secret|token|key)["']?\s{0,10}[:=>]\s{0,10}["']?$/i;
const REACH = 200;

/** A token's parts, once split, would pass the sanitizer. */
function mayBeSecret(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - REACH), start);
  const after = text.slice(start, end + REACH);
  const word = [before.split(/\s/).at(-1), after.split(/\s/, 1)[0]].join('');
  return SECRET_KEY.test(before) || maskCredentials(word) !== word;
}

export const MOST_NAMES = 50_000;

/** Undefined if there are more than `MOST_NAMES`. */
export function wholeNamesIn(text: string): WholeName[] | undefined {
  const found: WholeName[] = [];
  let count = 0;
  for (const form of FORMS) {
    for (const { 0: whole, 1: name = '', index } of text.matchAll(form)) {
      if ((count += 1) > MOST_NAMES) return undefined;
      const at = index + whole.lastIndexOf(name);
      if (!mayBeSecret(text, at, at + name.length))
        found.push({ parts: name.split(/[^\w-]+/), at });
    }
  }
  return found;
}
