import { err, type Result } from '@codegenie/errors';
import * as library from '@rgrove/parse-xml';
import { parseText } from '../decode';
import { isTooLarge, MAX_DEPTH } from '../limits';
import { lineFinder, type LineFinder } from '../lines';
import { bounded, problemOf, refuse, type ParseProblem } from '../problem';
import type { XmlElement } from './element';
import { declaredDecoder } from './encoding';
import { entityResolver } from './entities';

/** Gives the root element. Pass bytes to have the declared encoding honoured. */
export function parseXml(source: Uint8Array | string): Result<XmlElement, ParseProblem> {
  if (isTooLarge(source)) return err(problemOf('tooLarge'));
  if (typeof source === 'string') return parseDecoded(source);
  const decoder = declaredDecoder(source);
  return decoder ? parseDecoded(decoder.decode(source)) : parseText(source, parseDecoded);
}

function parseDecoded(source: string): Result<XmlElement, ParseProblem> {
  return bounded(source, 'badXml', (text) => {
    if (holdsOnlyComments(text)) refuse('empty');
    return elementOf(readRoot(text), lineFinder(text), 1);
  });
}

function holdsOnlyComments(text: string): boolean {
  let rest = text.trimStart();
  while (rest.startsWith('<!--')) {
    const end = rest.indexOf('-->', '<!--'.length);
    if (end === -1) return false;
    rest = rest.slice(end + '-->'.length).trimStart();
  }
  return rest === '';
}

function readRoot(text: string): library.XmlElement {
  try {
    const options = { includeOffsets: true, resolveUndefinedEntity: entityResolver(text) };
    return library.parseXml(text, options).root ?? refuse('badXml');
  } catch (thrown) {
    if (thrown instanceof library.XmlError) refuse('badXml', lineOfCodePoint(text, thrown.pos));
    // The library recurses once for each level, and has no limit but the stack.
    if (thrown instanceof RangeError) refuse('tooDeep');
    throw thrown;
  }
}

/** The library places errors by code point but counts their lines by code unit. */
function lineOfCodePoint(text: string, position: number): number {
  let line = 1;
  let left = position;
  for (const character of text) {
    if (left-- === 0) break;
    if (character === '\n') line++;
  }
  return line;
}

function elementOf(source: library.XmlElement, lineAt: LineFinder, depth: number): XmlElement {
  const line = lineAt(source.start);
  if (depth > MAX_DEPTH) refuse('tooDeep', line);
  const children: XmlElement[] = [];
  let text = '';
  for (const node of source.children) {
    if (node instanceof library.XmlElement) children.push(elementOf(node, lineAt, depth + 1));
    else if (node instanceof library.XmlText) text += node.text;
  }
  return {
    name: source.name.slice(source.name.indexOf(':') + 1),
    attributes: new Map(Object.entries(source.attributes)),
    children,
    text: text.trim(),
    line,
  };
}
