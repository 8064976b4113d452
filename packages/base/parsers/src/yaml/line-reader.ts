import { isTooDense, isTooLarge } from '../limits';
import { normalizeText } from '../lines';
import type { Node } from '../node';
import { readBlock } from './block';
import { DOCUMENT_END, finishLine, giveUp, seekContent, type Cursor } from './cursor';
import type { YamlOptions } from './options';

// Control characters, and those that some versions of YAML take for a line break or a mark.
const UNUSUAL = /[^\t\n -~\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]/;

/**
 * Reads one document in the block layout that tools and most people write, without loading a
 * library. Where it answers, `parseYaml` gives the same tree; for anything else, ask `parseYaml`.
 */
export function parsePlainYaml(text: string, options: YamlOptions = {}): Node | undefined {
  if (isTooLarge(text)) return undefined;
  const normalized = normalizeText(text);
  const documents = isTooDense(normalized) ? undefined : readByLines(normalized, options);
  return documents?.length === 1 ? documents[0] : undefined;
}

/** Gives the documents that are not empty, or undefined when it is unsure of anything. */
export function readByLines(text: string, options: YamlOptions): Node[] | undefined {
  if (UNUSUAL.test(text)) return undefined;
  try {
    return readDocuments({
      text: text.endsWith('\n') ? text : `${text}\n`,
      uniqueKeys: options.uniqueKeys ?? false,
      at: 0,
      line: 1,
      lineStart: 0,
      indent: 0,
    });
  } catch {
    return undefined;
  }
}

function readDocuments(cursor: Cursor): Node[] {
  const documents: Node[] = [];
  seekContent(cursor);
  for (;;) {
    if (cursor.indent !== DOCUMENT_END) {
      documents.push(readBlock(cursor, DOCUMENT_END, cursor.line, 0));
    }
    if (cursor.at === cursor.text.length) return documents;
    // A line that no map or list has claimed continues a scalar, or is a mistake.
    if (cursor.indent !== DOCUMENT_END || !cursor.text.startsWith('---', cursor.at)) giveUp();
    cursor.at += '---'.length;
    finishLine(cursor);
  }
}
