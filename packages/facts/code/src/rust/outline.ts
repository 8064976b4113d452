import { ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import type { Export } from '../facts';
import { closerOf, isName, scan, type Token } from '../scanner';
import { prefixAt, type ItemPrefix } from './item-prefix';
import { LEXICON, TEMPLATE, withoutRawMark } from './lexicon';
import { mentionsIn, type Mention } from './mentions';
import { leavesAt, type Leaf } from './use-tree';

/** The file itself, or a module written inside it. */
export type Scope = {
  /** `body` is null for `mod name;`. */
  modules: { name: string; paths: string[]; line: number; body: Scope | null }[];
  /** `extern crate a` is kept as `use ::a`. */
  uses: { leaves: Leaf[]; isExternCrate: boolean; line: number }[];
  /** Its own items that a `use` can start with. */
  items: string[];
};

/** A path can lead through any module's `use`, so all of its scope is shared. */
export type RustOutline = { exports: Export[]; shared: Scope; mentions: Mention[] };

/** The inside of a pair of braces. Without `exports`, `pub` means a field or an associated item. */
interface Place {
  readonly tokens: readonly Token[];
  readonly scope: Scope;
  readonly exports?: Export[];
}

const KINDS = new Map([
  ['fn', 'function'],
  ['mod', 'module'],
  ...['struct', 'enum', 'union', 'trait', 'type', 'const', 'static', 'macro'].map(
    (keyword) => [keyword, keyword] as const,
  ),
]);

function readUse({ tokens, scope, exports }: Place, { end, isPublic }: ItemPrefix): void {
  const isExternCrate = tokens[end]?.text === 'extern';
  const line = tokens[end]?.line ?? 1;
  const leaves = leavesAt(tokens, end + (isExternCrate ? 2 : 1));
  if (isExternCrate) for (const { path } of leaves) if (path[0] !== 'self') path.unshift('');
  if (leaves.length > 0) scope.uses.push({ leaves, isExternCrate, line });
  for (const { name } of isPublic ? leaves : [])
    if (name !== '*' && name !== '_') exports?.push({ name, kind: 're-export', line });
}

function readMacro(place: Place, { end, isMacroExport }: ItemPrefix, all: Export[]): number {
  const { text = '', line = 1 } = place.tokens[end + 2] ?? {};
  const name = withoutRawMark(text);
  place.scope.items.push(name);
  if (isMacroExport) all.push({ name, kind: 'macro', line });
  return closerOf(place.tokens, end + 3);
}

/** Notes the item after `prefix`, if it is one, and gives the position to go on from. */
function readItem(place: Place, prefix: ItemPrefix, all: Export[]): number {
  const { tokens, scope, exports } = place;
  const { end, isPublic, paths } = prefix;
  const [keyword = '', next = '', after] = tokens.slice(end, end + 3).map(({ text }) => text);
  if (keyword === 'macro_rules' && next === '!') return readMacro(place, prefix, all);
  if (keyword === 'use' || keyword === 'extern') readUse(place, prefix);
  const kind = KINDS.get(keyword);
  const { text, line = 1 } = tokens[end + (next === 'mut' ? 2 : 1)] ?? {};
  if (kind === undefined || !isName(text)) return end;
  const name = withoutRawMark(text);
  if (isPublic) exports?.push({ name, kind, line });
  if (kind === 'enum' || exports) scope.items.push(name);
  if (kind !== 'module' || (after !== ';' && after !== '{')) return end;
  const body = after === '{' ? { modules: [], uses: [], items: [] } : null;
  scope.modules.push({ name, paths, line, body });
  return body ? readBlock({ tokens, scope: body }, end + 3, all) : end;
}

/** Reads up to the closing brace and gives its position. The scanner has bounded the nesting. */
function readBlock(place: Place, start: number, all: Export[]): number {
  const { tokens, scope } = place;
  const depth = (tokens[start - 1]?.depth ?? -1) + 1;
  let at = start;
  let startsItem = true;
  for (let token; (token = tokens[at]) && token.depth >= depth;) {
    const { text } = token;
    if (startsItem) {
      at = readItem(place, prefixAt(tokens, at), all);
      startsItem = false;
    } else if (text === '!' && TEMPLATE.test(tokens[at - 1]?.text ?? '')) {
      at = closerOf(tokens, at + 1);
    } else if (text === '{') {
      // `extern "C" { … }` and macros such as `cfg_if! { … }` hold items of the module around them.
      const isTransparent = /^(?:!|extern$|")/.test(tokens[at - 1]?.text ?? '');
      at = readBlock(isTransparent ? place : { tokens, scope }, at + 1, all);
    } else {
      // A `]` may end an inner attribute.
      startsItem = text === ';' || text === '}' || (text === ']' && token.depth === depth);
      at += 1;
    }
  }
  return at;
}

export function outline(source: string): Result<RustOutline, ReadProblem> {
  const scanned = scan(source.replace(/^#!\/.*/, ''), LEXICON);
  if (!scanned.ok) return scanned;
  const exports: Export[] = [];
  const scope: Scope = { modules: [], uses: [], items: [] };
  readBlock({ tokens: scanned.value, scope, exports }, 0, exports);
  // One item may be written once for each platform.
  const once = new Map(exports.toReversed().map((row) => [`${row.kind} ${row.name}`, row]));
  return ok({ exports: [...once.values()], shared: scope, mentions: mentionsIn(scanned.value) });
}
