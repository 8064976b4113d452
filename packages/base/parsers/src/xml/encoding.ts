import { decodeText, decodeWindows1252 } from '../decode';

const DECLARATION_BYTES = 256;
const DECLARED = /^<\?xml\s[^>]*?\bencoding\s*=\s*["']([\w.-]+)["']/;

/** A byte order mark or UTF-16 hides the declaration from the pattern, and so outranks it. */
export function decodeXml(bytes: Uint8Array): string {
  const label = DECLARED.exec(decodeWindows1252(bytes.subarray(0, DECLARATION_BYTES)))?.[1];
  const encoding = label === undefined ? undefined : encodingOf(label);
  // A declaration of UTF-16 that could be read byte by byte is wrong, as .NET tools often write it.
  if (encoding === undefined || encoding.startsWith('utf-')) return decodeText(bytes);
  if (encoding === 'windows-1252') return decodeWindows1252(bytes);
  return new TextDecoder(encoding).decode(bytes);
}

function encodingOf(label: string): string | undefined {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}
