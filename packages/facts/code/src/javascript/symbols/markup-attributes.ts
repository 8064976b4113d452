// The attributes by which a Vue or Svelte component names a variable outside any expression.
import type { Use } from '@codegenie/symbols/building';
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

function readNames(walker: Walker, text: string, { pattern, use }: Naming): void {
  for (const { 1: written = '', index } of text.matchAll(pattern)) {
    const name = written.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    // The same forms are also the framework's own, as `v-if` is.
    if (walker.peek(name)) walker.name(name, index, use);
  }
}

/** `markup` is the file without its scripts and styles. */
export function readAttributes(walker: Walker, markup: string, extension: string): void {
  for (const naming of NAMINGS[extension] ?? []) readNames(walker, markup, naming);
  if (extension === '.vue') readNames(walker, walker.text, { pattern: IN_VUE_STYLE, use: 'read' });
}
