// A script can list its own packages in an opening comment. Only this probe opens every source
// file, so it notes them, and they become gaps.
import { identityDigest } from '@codegenie/hashing';

export type ScriptManifest = {
  /** The purl type of its packages. */
  readonly ecosystem: string;
  /** Of the comment, so that `diff` can tell that it changed. */
  readonly digest: string;
};

/** A head without any of these lists no packages. */
export const IN_EVERY_MANIFEST = '/// script|#:package|//DEPS';

const MANIFESTS: ReadonlyMap<string, { ecosystem: string; lines: RegExp }> = new Map([
  // PEP 723
  ['.py', { ecosystem: 'pypi', lines: /^# dependencies ?= ?\[(?!\]).*(?:\n#.*)*/gm }],
  // A file-based app
  ['.cs', { ecosystem: 'nuget', lines: /^#:package .*/gm }],
  // JBang
  ['.java', { ecosystem: 'maven', lines: /^\/\/DEPS .*/gm }],
]);

export function manifestIn(extension: string, head: string): ScriptManifest | undefined {
  const known = MANIFESTS.get(extension);
  const lines = known && head.match(known.lines);
  return lines
    ? { ecosystem: known.ecosystem, digest: identityDigest(lines.join()).slice(-16) }
    : undefined;
}
