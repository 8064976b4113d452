// An import skips a list that it cannot read. A download must fail on it, or it would be taken for current.
import { decodeText } from '@codegenie/parsers/text';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import * as z from 'zod';

const kev = z.object({ vulnerabilities: z.array(z.object({ cveID: z.string() })).min(1) });

export function isWholeList(kind: 'kev' | 'epss', path: string): boolean {
  const bytes = readFileSync(path);
  try {
    if (kind === 'kev') return kev.safeParse(JSON.parse(decodeText(bytes))).success;
    return /^"?CVE-\d+-\d+/m.test(decodeText(gunzipSync(bytes, { maxOutputLength: 2 ** 27 })));
  } catch {
    return false;
  }
}
