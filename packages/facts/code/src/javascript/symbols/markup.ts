// The names in the markup of a Vue, Svelte or Astro component. Its expressions are scanned and not
// parsed, since each framework has a syntax of its own around them.
import { callOf, either, UNKNOWN, type Term } from '@codegenie/symbols/building';
import { readAttributes } from './markup-attributes';
import type { Walker } from './walker';

const NOT_MARKUP = /<!--[^]*?(?:-->|$)|<(script|style)\b[^]*?(?:<\/\1>|$)/g;
const TAG = /<([A-Z][\w.]*|[a-z]\w*(?:-\w+)+)/g;
const VUE_EXPRESSION =
  /\{\{([^]{0,5000}?)\}\}|(?<=\s)(?:v-|[:@#])[\w:.[\]-]*=(?:"([^"]*)"|'([^']*)')/dg;
const STRING =
  /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|<\/?[\w.:-]+|(?<=(?:[^=]>|\}))[^<>{}()]*(?=<\/?\w)/g;
const CHAIN = /(?:(\.\s*)|(?<![\w$#@.]))([A-Za-z_$][\w$]*)(?:\s*(\(|:(?!:)|=(?!=)))?/g;
/** What follows `as` or `let:`, or comes before `in`, `of` or `=>`, or is a slot's parameter. */
const DECLARING =
  /\b(?:as|then|catch|@const|let:)\s*([^=}]{1,200}\}?)|([\w$\s,(){}[\]]{1,200}?)\s*(?:\b(?:in|of)\s|=>)|(?:#|v-slot:?)[\w-]*="([^"]*)"/g;

interface Names {
  /** Those that the markup declares. */
  readonly locals: ReadonlySet<string>;
  /** In a Vue component with options or props, the object that a name is a member of. */
  readonly optionHolding: ((name: string) => Term) | undefined;
}

/** Any name but those of its own methods and computed values may come from its props, its data or a mixin. */
function optionsOf({ declarations }: Walker): (name: string) => Term {
  const holders = new Map<string, Term>();
  for (const { name, parent } of declarations)
    if (parent?.kind === 'field' && ['methods', 'computed'].includes(parent.name))
      holders.set(name, { op: 'self', declaration: parent });
  return (name) => holders.get(name) ?? UNKNOWN;
}

function blank(text: string): string {
  return ' '.repeat(text.length);
}

function bracedIn(markup: string): [number, number][] {
  const spans: [number, number][] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: brace, index } of markup.matchAll(/[{}]/g)) {
    if (brace === '{' && (depth += 1) === 1) start = index + 1;
    if (brace === '}' && depth > 0 && (depth -= 1) === 0) spans.push([start, index]);
  }
  return spans;
}

function expressionsIn(markup: string, extension: string): [number, number][] {
  if (extension !== '.vue') return bracedIn(markup);
  return [...markup.matchAll(VUE_EXPRESSION)].flatMap(({ indices }) => {
    const span = indices?.slice(1).find((one: [number, number] | undefined) => one);
    return span ? [span] : [];
  });
}

function readExpression(
  walker: Walker,
  text: string,
  start: number,
  { locals, optionHolding }: Names,
): void {
  let before: Term = UNKNOWN;
  let beforeEnd = -1;
  const code = text.replace(STRING, blank).replace(/\.\.\.|[?!](?=\.)/g, blank);
  for (const { 0: all, 1: dot = '', 2: name = '', 3: follower, index } of code.matchAll(CHAIN)) {
    const at = start + index + dot.length;
    const use = follower === '(' ? 'call' : 'read';
    const isKey = follower === ':' && /[{,]\s*$/.test(code.slice(Math.max(0, index - 40), index));
    if (dot !== '')
      before = walker.member(
        code.slice(beforeEnd, index).trim() === '' ? before : UNKNOWN,
        name,
        at,
        use,
      );
    else if (isKey) before = UNKNOWN;
    else if (locals.has(name)) before = walker.peek(name) ? walker.loose(name, at, use) : UNKNOWN;
    else if (optionHolding && !walker.peek(name))
      before = either([
        walker.member(optionHolding(name), name, at, use),
        walker.name(name, at, use),
      ]);
    else before = walker.name(walker.storeBehind(name) ?? name, at, use);
    if (follower === '(') before = (callOf(before), UNKNOWN);
    beforeEnd = index + all.length;
  }
}

export function readMarkup(walker: Walker, extension: string): void {
  const front = extension === '.astro' ? /^\s*---[^]*?^---/my.exec(walker.text)?.[0] : undefined;
  const markup = (blank(front ?? '') + walker.text.slice(front?.length ?? 0)).replace(
    NOT_MARKUP,
    blank,
  );
  const spans = expressionsIn(markup, extension);
  const declaring = [
    ...spans.map((span) => markup.slice(...span)),
    ...(markup.match(/(?:#|v-slot:?)[\w-]*="[^"]*"|let:\w+/g) ?? []),
  ];
  const locals = new Set(
    declaring.flatMap((text) =>
      [...text.matchAll(DECLARING)].flatMap(
        (match) =>
          match
            .slice(1)
            .join(' ')
            .match(/[\w$]+/g) ?? [],
      ),
    ),
  );
  for (const { 1: tag = '', index } of markup.matchAll(TAG)) {
    const [first = '', ...rest] = tag
      .replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase())
      .split('.');
    const useAt = (left: number): 'call' | 'read' => (left === 0 ? 'call' : 'read');
    rest.reduce<Term>(
      (of, name, at) => walker.member(of, name, index, useAt(rest.length - at - 1)),
      walker.name(first, index, useAt(rest.length)),
    );
  }
  readAttributes(walker, markup, extension);
  const hasOptions =
    extension === '.vue' && (walker.hasDefault || walker.text.includes('defineProps'));
  const names = { locals, optionHolding: hasOptions ? optionsOf(walker) : undefined };
  for (const [start, end] of spans) readExpression(walker, markup.slice(start, end), start, names);
}
