import { readMembers, readOwned, readViewer } from './accounts';
import type { Known } from './query';
import {
  readBranch,
  readBranches,
  readMergedTips,
  readPullsFrom,
  type Branch,
  type DescribedPull,
} from './branches';
import { openChannel, type ChannelOptions } from './channel';
import { readCheckLogs, type CheckLog } from './check-logs';
import { readCommits, type PullCommit } from './commits';
import { readDiscussion, type Discussion } from './discussion';
import { readLandings, type Landing } from './landings';
import { sendChange, type Change, type Sent } from './mutations';
import { readLabelIds, readReviewers, type Reviewer } from './names';
import { readPulls, type Pull } from './pulls';
import { readRepositories, type HostedRepository } from './repositories';
import { readTimelines, type PullEvent } from './timeline';

/**
 * Reads are batched, paged to their end and tried again, and give one result for each subject, in
 * order. They throw only if GitHub cannot be talked to at all.
 */
export interface GitHub {
  viewer(): Promise<Known<string>>;
  members(org: string): Promise<Known<string[]>>;
  /** The slugs of an organisation's or a user's repositories that are not archived. */
  ownedBy(owner: string): Promise<Known<string[]>>;
  repositories(slugs: readonly string[]): Promise<Known<HostedRepository>[]>;
  pulls(ids: readonly string[]): Promise<Known<Pull>[]>;
  timelines(pullIds: readonly string[]): Promise<Known<PullEvent[]>[]>;
  commits(pullId: string): Promise<Known<PullCommit[]>>;
  discussion(pullId: string): Promise<Known<Discussion>>;
  // The next three are optional for the sake of clients that were written before them.
  /** The end of each failed check's log. */
  checkLogs?(slug: string, pullId: string): Promise<Known<CheckLog[]>>;
  /** Null for a label that the repository lacks. */
  labelIds?(slug: string, names: readonly string[]): Promise<Known<string | null>[]>;
  /** Each name is a login or `org/team`. */
  reviewers?(names: readonly string[]): Promise<Known<Reviewer>[]>;
  landings(pullIds: readonly string[]): Promise<Known<Landing>[]>;
  branches(slugs: readonly string[]): Promise<Known<Branch[]>[]>;
  /** Null if there is none. */
  branch(slug: string, name: string): Promise<Known<Branch | null>>;
  /** For each branch, its tip if the default branch holds all of its commits, and otherwise null. */
  mergedTips(slug: string, names: readonly string[]): Promise<Known<string | null>[]>;
  pullsFrom(heads: readonly { slug: string; branch: string }[]): Promise<Known<DescribedPull[]>[]>;
  /** Wait for this before the last look at what is to be changed, so that no pause comes between. */
  readyToChange(): Promise<void>;
  /** Never tried again. */
  change(change: Change): Promise<Sent>;
}

export function openGitHub(options: ChannelOptions): GitHub {
  const channel = openChannel(options);
  return {
    viewer: () => readViewer(channel),
    members: (org) => readMembers(channel, org),
    ownedBy: (owner) => readOwned(channel, owner),
    repositories: (slugs) => readRepositories(channel, slugs),
    pulls: (ids) => readPulls(channel, ids),
    timelines: (ids) => readTimelines(channel, ids),
    commits: (id) => readCommits(channel, id),
    discussion: (id) => readDiscussion(channel, id),
    checkLogs: (slug, id) => readCheckLogs(channel, slug, id),
    labelIds: (slug, names) => readLabelIds(channel, slug, names),
    reviewers: (names) => readReviewers(channel, names),
    landings: (ids) => readLandings(channel, ids),
    branches: (slugs) => readBranches(channel, slugs),
    branch: (slug, name) => readBranch(channel, slug, name),
    mergedTips: (slug, names) => readMergedTips(channel, slug, names),
    pullsFrom: (heads) => readPullsFrom(channel, heads),
    readyToChange: () => channel.readyToMutate(),
    change: (change) => sendChange(channel, change),
  };
}
