import { TextDecoder } from 'node:util';

const DECLARATION_BYTES = 256;
const DECLARED = /^<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.-]+)["']/;

/**
 * A decoder for the encoding that the declaration names, unless that is a UTF or is unknown. A byte
 * order mark hides the declaration from the pattern, and so outranks it.
 */
export function declaredDecoder(bytes: Uint8Array): TextDecoder | undefined {
  const start = Buffer.from(bytes.subarray(0, DECLARATION_BYTES)).toString('latin1');
  try {
    const decoder = new TextDecoder(DECLARED.exec(start)?.[1]);
    // A declaration of UTF-16 that could be read byte by byte is wrong, as .NET tools often write it.
    return decoder.encoding.startsWith('utf-') ? undefined : decoder;
  } catch {
    return undefined;
  }
}
