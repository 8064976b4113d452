// The attributes by which a component names a variable outside any expression, or another's prop.
import { UNKNOWN, type Use } from '@codegenie/symbols/building';
import type { Walker } from './walker';

interface Naming {
  /** Its first group is the name, which may have dashes. */
  readonly pattern: RegExp;
  readonly use: Use;
}

const NAMINGS: Readonly<Record<string, readonly Naming[] | undefined>> = {
  '.svelte': [
    { pattern: /(?<=\s)(?:use|transition|in|out|animate):([\w$]+)/g, use: 'call' },
    { pattern: /(?<=\s)(?:bind|class|style):([\w$]+)(?=[\s/>])/g, use: 'read' },
  ],
  '.vue': [
    { pattern: /(?<=\s)(v-[\w-]+)/g, use: 'read' },
    { pattern: /(?<=\s)(?:v-bind)?:([\w-]+)(?=[\s/>])/g, use: 'read' },
    { pattern: /(?<=\s)ref=["']([\w$]+)["']/g, use: 'write' },
  ],
};
const IN_VUE_STYLE = /\bv-bind\(\s{0,9}["']?([\w$]+)/g;

const COMPONENT_TAG =
  /<(?:[A-Z][\w.]*|[a-z]\w*(?:-\w+)+)\s(?:[^<>"'{]|"[^"]{0,2000}"|'[^']{0,2000}'|\{[^{}]{0,2000}\})*/g;
const PROP =
  /"[^"]*"|'[^']*'|=\{[^}]*\}|(?<=\s)(?:v-bind:|v-model:|bind:|:|\{)?([a-z][\w-]*)(?![\w:-])/g;
const NO_PROP = /^(?:class|style|key|ref|slot|is|v-.*|data-.*|aria-.*)$/;

function camelCased(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** Which component a tag stands for is not worked out, so a prop may be any member of its name. */
function readProps(walker: Walker, markup: string): void {
  for (const { 0: tag, index: start } of markup.matchAll(COMPONENT_TAG))
    for (const { 1: name, index } of tag.matchAll(PROP))
      if (name !== undefined && !NO_PROP.test(name))
        walker.member(UNKNOWN, camelCased(name), start + index, 'write');
}

function readNames(walker: Walker, text: string, { pattern, use }: Naming): void {
  for (const { 1: written = '', index } of text.matchAll(pattern)) {
    const name = camelCased(written);
    // The same forms are also the framework's own, as `v-if` is.
    if (walker.peek(name)) walker.name(name, index, use);
  }
}

/** `markup` is the file without its scripts and styles. */
export function readAttributes(walker: Walker, markup: string, extension: string): void {
  for (const naming of NAMINGS[extension] ?? []) readNames(walker, markup, naming);
  readProps(walker, markup);
  if (extension === '.vue') readNames(walker, walker.text, { pattern: IN_VUE_STYLE, use: 'read' });
}
