import { err, ok, type Result } from '@codegenie/errors';
import { parseJson } from '@codegenie/parsers/json';
import { parseText } from '@codegenie/parsers/text';
import { compareText } from '@codegenie/probe-contract';
import { readFile, realPathOf } from '@codegenie/safe-fs';
import type { PluginRejected } from './rejection';

export const LOCK_FILE = 'PLUGINS.lock';
const MAX_BYTES = 2 ** 20;

/** Plugin name → bare tree digest. */
export type Lock = ReadonlyMap<string, string>;

/** A lock that is not there locks nothing. */
export function readLock(path: string): Result<Lock, PluginRejected> {
  const malformed = (reason: string, line?: number): Result<never, PluginRejected> =>
    err({ kind: 'LockFileMalformed', file: path, reason, ...(line !== undefined && { line }) });
  const bytes = readFile(realPathOf(path) ?? path, MAX_BYTES);
  if (!bytes.ok)
    return bytes.problem === 'missing'
      ? ok(new Map())
      : malformed('is not a readable file of at most 1 MB');
  const parsed = parseText(bytes.value, parseJson);
  if (!parsed.ok) return malformed(parsed.problem.message, parsed.problem.line);
  if (parsed.value.kind !== 'map') return malformed('must be a JSON object of name → digest');
  const lock = new Map<string, string>();
  for (const [name, node] of parsed.value.entries) {
    const digest = node.kind === 'scalar' ? node.value : undefined;
    if (typeof digest !== 'string' || !/^[\da-f]{64}$/.test(digest))
      return malformed(`must give "${name}" 64 lower-case hex digits`, node.line);
    lock.set(name, digest);
  }
  return ok(lock);
}

export function renderLock(lock: Lock): string {
  return `${JSON.stringify(Object.fromEntries([...lock].sort(([a], [b]) => compareText(a, b))), null, 2)}\n`;
}
