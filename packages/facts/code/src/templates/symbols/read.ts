// A template defines nothing, and no type is known in it. So each name in its code is a possible use.
import { ok } from '@codegenie/errors';
import { Builder, Flag } from '@codegenie/symbols/building';
import { spaces } from '../../spaces';
import type { SymbolReading } from '../../symbols/symbol-language';
import { syntaxesOf, type Syntax } from './syntaxes';

const STRING = /(?<![\p{L}\p{N}])(?:'[^'{\n]*'|"[^"{\n]*")/gu;
const NAME = /[\p{L}_][\p{L}\p{N}_$]*/gu;
const RUBY_NAME = /[\p{L}_][\p{L}\p{N}_]*(?:[?!](?![=.]))?/gu;

/** `text` starts at `offset` in the builder's file. */
export function addNames(builder: Builder, syntax: Syntax, text: string, offset = 0): void {
  const { code, family, plain = STRING } = syntax;
  const seen = new Set<string>();
  for (const { 0: found, index: start } of text.matchAll(code)) {
    const bare = found.replace(plain, spaces);
    for (const { 0: name, index } of bare.matchAll(family === 'ruby' ? RUBY_NAME : NAME)) {
      const at = offset + start + index;
      const use = bare[index + name.length] === '(' ? 'call' : 'read';
      const key = `${builder.lineAt(at)} ${use} ${name}`;
      if (!seen.has(key)) builder.loose(name, at, use);
      seen.add(key);
    }
  }
}

/** The uses that `add` adds are of this family's definitions, or with `''` of any. */
export function inScopeOf(builder: Builder, family: string, add: () => void): void {
  const place = { at: 0, start: 0, end: builder.text.length };
  builder.body(builder.declare('object', family, place, Flag.hidden | Flag.implicit), add);
}

export const read: SymbolReading['read'] = (text, extension) => {
  const builder = new Builder(text, { scoping: 'assigned', hasImplicitReceiver: false });
  for (const syntax of syntaxesOf(text, extension))
    inScopeOf(builder, syntax.family, () => addNames(builder, syntax, text));
  return Promise.resolve(ok({ ...builder.finish(), shared: null }));
};
