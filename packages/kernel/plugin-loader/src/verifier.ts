import { err, ok, type Result } from '@codegenie/errors';
import { basename } from 'node:path';
import type { PluginRejected } from './rejection';
import { computePluginTreeDigest } from './tree-digest';

/** Decides whether a plugin's folder is what the lock says. It must run none of the plugin's code. */
export interface PluginVerifier {
  verify(
    dir: string,
    expected: string,
  ): Result<unknown, PluginRejected> | Promise<Result<unknown, PluginRejected>>;
}

/** The default integrity check: the folder's tree digest equals the locked one. */
export const treeDigestVerifier = {
  verify(dir: string, expected: string): Result<string, PluginRejected> {
    const actual = computePluginTreeDigest(dir);
    if (!actual.ok) return actual;
    return actual.value === expected
      ? ok(expected)
      : err({ kind: 'IntegrityMismatch', plugin: basename(dir), expected, actual: actual.value });
  },
} satisfies PluginVerifier;
