// `#include`, `#define`, and the names in any other directive.
import {
  callOf,
  addArgument,
  Flag,
  OPENED_BY_MACRO,
  SPREAD,
  UNKNOWN,
} from '@codegenie/symbols/building';
import { importFile } from '../../syntax/file-imports';
import type { Walker } from '../../syntax/walker';
import { stateOf } from './context';
import type { Directive } from './preprocess';

const HEAD = /^\s*#\s*(\w*)[\s\\]*/;
const DEFINED = /^(\w+)(?:\(([^)]*)\))?/;
const WORD = /"(?:[^"\\\n]|\\.)*"|\b\d\w*|(\.|->|::|## ?)?\b([A-Za-z_]\w*)(?=( ?\()?)/g;
const KEYWORD =
  /^(?:defined|if|else|do|while|for|return|sizeof|void|int|char|const|static|struct|unsigned|__VA_ARGS__)$/;

/** A macro's body is no syntax until it is expanded, so each word is taken by itself. */
function readWords(
  walker: Walker,
  text: string,
  start: number,
  parameters: readonly string[],
): void {
  for (const { 1: after, 2: name, 3: bracket, index } of text.matchAll(WORD)) {
    if (name === undefined || KEYWORD.test(name) || parameters.includes(name)) continue;
    const at = start + index;
    const use = bracket ? 'call' : 'read';
    if (after?.startsWith('#')) continue;
    const site =
      after === '::'
        ? walker.loose(name, at, use)
        : after
          ? walker.member(UNKNOWN, name, at, use)
          : walker.freeName(name, at, use);
    if (bracket) addArgument(callOf(site), UNKNOWN, SPREAD);
  }
}

function define(walker: Walker, { start, text, comment }: Directive, from: number): void {
  const [head = '', name = '', list] = DEFINED.exec(text.slice(from)) ?? [];
  const body = text.slice(from + head.length);
  const place = {
    at: start + from,
    start,
    end: start + text.length,
    headEnd: start + from + head.length,
    comment,
  };
  const flags = stateOf(walker).isHeader ? Flag.shared | Flag.exported : 0;
  const macro = walker.declare(list === undefined ? 'constant' : 'macro', name, place, flags);
  macro.parameters = [{ name: '', type: undefined, arity: 'rest' }];
  walker.body(macro, () => readWords(walker, body, place.headEnd, list?.match(/\w+/g) ?? []));
  const [, opened] = /^[\s\\]*namespace +(\w+)[\s\\]*\{[^}]*$/.exec(body) ?? [];
  if (opened === undefined) return;
  const namespace = walker.declare('namespace', opened, place);
  walker.declareIn(namespace, 'variable', OPENED_BY_MACRO, place, Flag.shared | Flag.implicit);
}

export function readDirective(walker: Walker, directive: Directive): void {
  const { start, text } = directive;
  const [head = '', word = ''] = HEAD.exec(text) ?? [];
  const rest = text.slice(head.length);
  if (word === 'define') define(walker, directive, head.length);
  else if (word.startsWith('include') || word === 'import') {
    const [, quoted, system] = /^(?:"([^"]+)"|(<[^>]+>))/.exec(rest) ?? [];
    importFile(walker, quoted ?? system, start);
  } else if (/^(?:if|elif|undef)/.test(word)) readWords(walker, rest, start + head.length, []);
}
