import { ok } from '@codegenie/errors';
import { textReader } from '@codegenie/probe-kit';

/** What a go.mod or go.work says about where packages are. */
export type ModuleFile = {
  module: string | null;
  required: string[];
  used: string[];
  /** Only replacements by a folder. */
  replaced: { module: string; folder: string }[];
};

const WORD = /\/\/.*|"[^"]*"?|`[^`]*`?|[()]|[^\s()"`]+/g;

function wordsOf(line: string): string[] {
  return (line.match(WORD) ?? []).flatMap((word) =>
    word.startsWith('//') ? [] : word.replace(/^["`]|["`]$|\/\/.*/g, ''),
  );
}

function add(found: ModuleFile, [verb, name, ...rest]: readonly string[]): void {
  if (name === undefined) return;
  const folder = rest[rest.indexOf('=>') + 1] ?? '';
  if (verb === 'module') found.module = name;
  else if (verb === 'require') found.required.push(name);
  else if (verb === 'use') found.used.push(name);
  else if (verb === 'replace' && /^\.\.?(?:[/\\]|$)/.test(folder))
    found.replaced.push({ module: name, folder: folder.replaceAll('\\', '/') });
}

/** It takes what it can, and leaves it to `dependencies` to report a broken file. */
export const moduleFile = textReader<ModuleFile>('go-module', (text) => {
  const found: ModuleFile = { module: null, required: [], used: [], replaced: [] };
  let block: string[] = [];
  for (const words of text.split('\n').map(wordsOf)) {
    if (words.at(-1) === ')') block = [];
    else if (words[1] === '(') block = words.slice(0, 1);
    else add(found, [...block, ...words]);
  }
  return ok(found);
});
