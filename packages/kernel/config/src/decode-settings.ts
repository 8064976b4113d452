// Settings are acted on, so a byte that could not be decoded may be in a comment but not in a value:
// a damaged pattern or branch name would match nothing, and nobody would be told.
import { CodegenieError } from '@codegenie/errors';
import type { Node } from '@codegenie/parsers/plain-yaml';
import { decodeText, encodingProblem, isLossy, withEncodingCause } from '@codegenie/parsers/text';

const REPLACED = '\uFFFD';
const HINT = 'in your editor, choose UTF-8 as the encoding of this file';

export function decodeSettings(bytes: Uint8Array, label: string): string {
  const problem = encodingProblem(bytes);
  if (problem) throw new CodegenieError('CONFIG_BAD_SYNTAX', `${label}:1 ${problem.message}`, HINT);
  return decodeText(bytes);
}

/** `file:line` and what the parser said, with the encoding if that may be the cause. */
export function describeSyntaxProblem(
  problem: { readonly code: string; readonly message: string; readonly line?: number },
  bytes: Uint8Array,
  label: string,
): string {
  return `${label}:${problem.line ?? 1} ${withEncodingCause(problem, bytes).message}`;
}

function firstDamaged(node: Node): Node | undefined {
  if (node.kind === 'scalar') return node.text.includes(REPLACED) ? node : undefined;
  for (const [key, inner] of node.kind === 'map' ? node.entries : node.items.entries()) {
    const damaged = String(key).includes(REPLACED) ? inner : firstDamaged(inner);
    if (damaged) return damaged;
  }
  return undefined;
}

export function refuseDamagedValues(
  root: Node | undefined,
  bytes: Uint8Array,
  label: string,
): void {
  const damaged = root && isLossy(bytes) ? firstDamaged(root) : undefined;
  if (damaged === undefined) return;
  const message = `${label}:${damaged.line} has text that is not UTF-8`;
  throw new CodegenieError('CONFIG_BAD_VALUE', message, HINT);
}
