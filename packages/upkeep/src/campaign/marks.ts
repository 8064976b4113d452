// How a campaign knows its own commits and pull requests, on any machine and with no state.
import type { Mirror } from '@codegenie/fleet';
import { bareHex, identityDigest } from '@codegenie/hashing';
import { askMirror } from '../crew/shift';
import type { Campaign } from './file';

const TRAILER = /^Codegenie-Campaign: v1 (\w+) (\w+) (\w+)$/m;
const LONGEST_BODY = 65_000;

export const PULL_MARK = '<!-- codegenie: campaign v1 ';

/** It names its own tree and parent, so a commit that someone amended or rebased is no longer ours. */
export function messageFor({ title, digest }: Campaign, tree: string, parent: string): string {
  return `${title}\n\nCodegenie-Campaign: v1 ${digest} ${tree} ${parent}\n`;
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

/** It changes only with what we would write, so a person's edit of the description stays until then. */
export function markFor({ title, body }: Campaign, commit: string): string {
  return `${PULL_MARK}${bareHex(identityDigest(JSON.stringify([title, body, commit]))).slice(0, 16)} -->`;
}

export function bodyFor(
  campaign: Campaign,
  commit: string,
  { diff, auditDigest }: { diff: string; auditDigest: string },
): string {
  const evidence = `The condition no longer holds at ${commit}${campaign.verify ? ', and the verify command passed' : ''}. Audit digest: \`${auditDigest}\``;
  const rest = [evidence, markFor(campaign, commit)];
  const room = LONGEST_BODY - campaign.body.length - rest.join().length;
  const fitting =
    diff.length > room ? `${diff.slice(0, diff.lastIndexOf('\n', room))}\n\n…` : diff.trim();
  return [campaign.body.trim(), fitting, ...rest].filter(Boolean).join('\n\n');
}
