// The attributes that stand before an item, and what they name.
import { Doubt, instance, type Declaration } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { looseTokens, readCapturedConstants } from './macros';
import { impliedPath } from './paths';
import { readAttributeMacro, readDerives } from './procedural-macros';

/** These take only words of their own. */
const CLOSED =
  /^(?:cfg|allow|deny|warn|forbid|expect|repr|inline|doc|deprecated|feature|proc_macro\w*)$/;
/** Those of thiserror and derive_more, which take a format. */
const FORMATTING = /^(?:error|display)$/;
const CAPTURED_FIELD = /(?<=(?<!\{)\{)[\p{Ll}_][\p{L}\p{N}_]*(?=[:}])/gu;
const SERDE_MODULE = /\bwith ?= ?"([\w:]{1,200})"/g;

const attributes = new WeakMap<SyntaxNode, SyntaxNode[]>();

export function attributesOf(item: SyntaxNode): readonly SyntaxNode[] {
  return attributes.get(item) ?? [];
}

/** An item's attributes are its siblings, and its comment is above the first. */
export function passAttributes(attribute: SyntaxNode, next: SyntaxNode): void {
  const all = attributes.get(attribute) ?? [];
  all.push(attribute);
  attributes.set(next, all);
  next.comment ??= attribute.comment;
}

/** As in `#[error("bad {code}")]`. */
export function readFormattedFields(walker: Walker, type: Declaration, item: SyntaxNode): void {
  const own = instance({ op: 'declared', declaration: type });
  for (const { children, text, start } of attributesOf(item))
    if (FORMATTING.test(children[0]?.children[0]?.text ?? ''))
      for (const { 0: field, index } of text.matchAll(CAPTURED_FIELD))
        walker.suggested(own, field, start + index, 'read', Doubt.slight);
}

/** `#[serde(with = "seconds")]` calls two functions of that module. */
function readSerdeModules(walker: Walker, { text, start }: SyntaxNode): void {
  if (!text.includes('serde(')) return;
  for (const { 1: path = '', index } of text.matchAll(SERDE_MODULE)) {
    const module = impliedPath(walker, path);
    for (const name of ['serialize', 'deserialize'])
      walker.suggested(module, name, start + index, 'call', Doubt.slight);
  }
}

const attribute: Handler = (walker, node) => {
  const [path] = node.children;
  const tokens = node.get('arguments');
  if (!path || CLOSED.test(path.text)) return undefined;
  if (path.text === 'derive') return readDerives(walker, tokens?.children ?? []);
  readAttributeMacro(walker, path);
  if (!tokens) return undefined;
  if (FORMATTING.test(path.text)) readCapturedConstants(walker, tokens);
  readSerdeModules(walker, node);
  return looseTokens(walker, tokens);
};

export const ATTRIBUTES: Handlers = { attribute };
