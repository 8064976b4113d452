import * as z from 'zod';
import { askAll, PAGE_INFO, pageOf } from './paging';
import { mapKnown, only, type Known } from './query';
import type { Channel } from './channel';
import { oid, type Actor } from './fields';

/** GitHub lists no more of one pull request. */
const MOST_COMMITS = 250;

export interface PullCommit {
  readonly oid: string;
  /** The account that has the commit's address, or null if none has. Anyone can write any address. */
  readonly author: Actor | null;
  readonly committer: Actor | null;
  /** Whose signature GitHub verified, if it verified one. */
  readonly signedBy: 'github' | 'committer' | undefined;
}

/** The app that opens Copilot's pull requests. Its commits, like the web pages, name it `Copilot`. */
const COPILOT: Actor = { login: 'copilot-swe-agent', isApp: true };

/** Here an app is a user whose login ends in `[bot]`. */
const account = z
  .object({ user: z.object({ login: z.string() }).nullable() })
  .nullable()
  .transform((one): Actor | null => {
    const login = one?.user?.login;
    if (login === 'Copilot') return COPILOT;
    return login === undefined
      ? null
      : { login: login.replace(/\[bot\]$/, ''), isApp: login.endsWith('[bot]') };
  });

const commit = z
  .object({
    oid,
    author: account,
    committer: account,
    signature: z.object({ isValid: z.boolean(), wasSignedByGitHub: z.boolean() }).nullable(),
  })
  .transform(({ signature, ...rest }): PullCommit => {
    const signer = signature?.wasSignedByGitHub ? 'github' : 'committer';
    return { ...rest, signedBy: signature?.isValid ? signer : undefined };
  });

export async function readCommits(channel: Channel, id: string): Promise<Known<PullCommit[]>> {
  const found = await askAll(
    channel,
    {
      field: `node(id: $id) { ... on PullRequest { commits(first: 100, after: $after) { ${PAGE_INFO}
        nodes { commit { oid author { user { login } } committer { user { login } }
          signature { isValid wasSignedByGitHub } } } } } }`,
      types: { id: 'ID!' },
      schema: z.object({ commits: pageOf(z.object({ commit })) }),
      pageIn: ({ commits }) => commits,
      // Whole pages only, so that a list which GitHub cut short never passes for all of it.
      limit: { pages: Math.floor(MOST_COMMITS / 100), of: 'commits' },
      batch: 1,
    },
    [{ id }],
  );
  return only(mapKnown(found, ({ items }) => items.map((one) => one.commit)));
}
