// How a campaign knows its own commits and pull requests, on any machine and with no state.
import type { Mirror } from '@codegenie/fleet';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { PULL_MARK } from '@codegenie/upkeep-kit';
import { askMirror } from '@codegenie/upkeep-kit/agents';
import type { Campaign } from './file';

const TRAILER = /^Codegenie-Campaign: v1 (\w+) (\w+) (\w+)$/m;
const ENDS_IN_TRAILERS = /\n\n(?:[\w-]+: .*\n)+$/;

export function shortHash(value: unknown): string {
  return bareHex(identityDigest(JSON.stringify(value))).slice(0, 16);
}

/** git reads only the last paragraph as trailers, so these join any that the message has. */
export function withTrailers(message: string, ...trailers: string[]): string {
  const gap = ENDS_IN_TRAILERS.test(`${message}\n`) ? '\n' : '\n\n';
  return message + gap + trailers.join('\n');
}

/** It names its own tree and parent, so a commit that someone amended or rebased is no longer ours. */
export function messageFor(
  { title, commitMessage = title, signOff, digest }: Campaign,
  { tree, parent, committer }: { tree: string; parent: string; committer: string },
): string {
  const mark = `Codegenie-Campaign: v1 ${digest} ${tree} ${parent}`;
  const signature = signOff ? [`Signed-off-by: ${committer}`] : [];
  return `${withTrailers(commitMessage, mark, ...signature)}\n`;
}

/** Undefined unless this very commit is one that a campaign made. */
export async function ownershipOf(
  mirror: Mirror,
  commit: string,
): Promise<{ digest: string; parent: string } | undefined> {
  const shown = await askMirror(
    mirror,
    'show',
    '--no-patch',
    '--no-show-signature',
    '--no-notes',
    '--format=%T %P%n%B',
    commit,
  );
  const [, digest, tree, parent] = TRAILER.exec(shown) ?? [];
  return digest !== undefined &&
    parent !== undefined &&
    shown.startsWith(`${tree ?? ''} ${parent}\n`)
    ? { digest, parent }
    : undefined;
}

/** It changes only with what we would write, so a pull request that has it is up to date. */
export function markFor(
  { title, body }: Pick<Campaign, 'title' | 'body'>,
  commit: string,
  revision?: string,
): string {
  return `${PULL_MARK}${shortHash([title, body, commit, ...(revision ? [revision] : [])])} -->`;
}
