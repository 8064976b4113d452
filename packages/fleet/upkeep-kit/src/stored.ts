import { readFile, writeFileAtomically } from '@codegenie/safe-fs';
import * as z from 'zod';

export function parsedAs<Value>(schema: z.ZodType<Value>, text: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** What `remember` wrote, unless it is too old, damaged, or from another version. */
export function recall<Value>(
  path: string,
  schema: z.ZodType<Value>,
  now: number,
  maxAgeMs: number,
): Value | undefined {
  const read = readFile(path, 2 ** 28);
  const stored = parsedAs(
    z.object({ format_version: z.literal(1), at: z.number(), value: schema }),
    read.ok ? String(read.value) : '',
  );
  return stored && stored.at <= now && now - stored.at < maxAgeMs ? stored.value : undefined;
}

export function remember(path: string, value: unknown, now: number): void {
  writeFileAtomically(path, `${JSON.stringify({ format_version: 1, at: now, value })}\n`);
}
