import type { Channel } from './channel';

const LABEL_GREY = 'ededed';

/** A change on GitHub. Those that name a `commit` are refused if the head has moved from it. */
export type Change =
  | {
      readonly kind: 'merge';
      readonly pullId: string;
      readonly commit: string;
      readonly method: 'merge' | 'squash' | 'rebase';
    }
  | { readonly kind: 'approve' | 'enqueue'; readonly pullId: string; readonly commit: string }
  | { readonly kind: 'comment'; readonly pullId: string; readonly body: string }
  | { readonly kind: 'close' | 'reopen'; readonly pullId: string }
  | {
      readonly kind: 'delete_branch' | 'create_branch';
      readonly repositoryId: string;
      readonly branch: string;
      readonly commit: string;
    }
  | {
      readonly kind: 'open_pull';
      readonly repositoryId: string;
      readonly branch: string;
      readonly base: string;
      readonly title: string;
      readonly body: string;
      readonly draft?: boolean;
    }
  | {
      /** What is left out stays as it is. */
      readonly kind: 'edit_pull';
      readonly pullId: string;
      readonly title?: string;
      readonly body?: string;
    }
  | { readonly kind: 'create_label'; readonly repositoryId: string; readonly name: string }
  | { readonly kind: 'add_labels'; readonly pullId: string; readonly labelIds: readonly string[] }
  | {
      readonly kind: 'request_reviews';
      readonly pullId: string;
      readonly userIds: readonly string[];
      readonly teamIds: readonly string[];
    };

export type Sent =
  | { readonly kind: 'done' }
  /** `limited`: it was not looked at. `lost`: it may have been carried out. */
  | { readonly kind: 'refused' | 'limited' | 'lost'; readonly reason: string };

function mutationFor(change: Change): [name: string, input: object] {
  switch (change.kind) {
    case 'merge':
      return [
        'mergePullRequest',
        {
          pullRequestId: change.pullId,
          expectedHeadOid: change.commit,
          mergeMethod: change.method.toUpperCase(),
        },
      ];
    case 'approve':
      return [
        'addPullRequestReview',
        { pullRequestId: change.pullId, commitOID: change.commit, event: 'APPROVE' },
      ];
    case 'enqueue':
      return [
        'enqueuePullRequest',
        { pullRequestId: change.pullId, expectedHeadOid: change.commit },
      ];
    case 'comment':
      return ['addComment', { subjectId: change.pullId, body: change.body }];
    case 'close':
    case 'reopen':
      return [`${change.kind}PullRequest`, { pullRequestId: change.pullId }];
    case 'delete_branch': {
      // Unlike `deleteRef`, this deletes only what is still at that commit.
      const update = {
        name: `refs/heads/${change.branch}`,
        beforeOid: change.commit,
        afterOid: '0'.repeat(change.commit.length),
      };
      return ['updateRefs', { repositoryId: change.repositoryId, refUpdates: [update] }];
    }
    case 'create_branch':
      return [
        'createRef',
        {
          repositoryId: change.repositoryId,
          name: `refs/heads/${change.branch}`,
          oid: change.commit,
        },
      ];
    case 'open_pull': {
      const { repositoryId, branch: headRefName, base: baseRefName, title, body, draft } = change;
      return ['createPullRequest', { repositoryId, headRefName, baseRefName, title, body, draft }];
    }
    case 'edit_pull':
      return [
        'updatePullRequest',
        { pullRequestId: change.pullId, title: change.title, body: change.body },
      ];
    case 'create_label':
      return [
        'createLabel',
        { repositoryId: change.repositoryId, name: change.name, color: LABEL_GREY },
      ];
    case 'add_labels':
      return ['addLabelsToLabelable', { labelableId: change.pullId, labelIds: change.labelIds }];
    case 'request_reviews': {
      const { pullId: pullRequestId, userIds, teamIds } = change;
      // Without `union`, whoever was asked before would be taken off.
      return ['requestReviews', { pullRequestId, userIds, teamIds, union: true }];
    }
  }
}

/** Sends it once. Only the caller can know, by reading again, whether another try is safe. */
export async function sendChange(channel: Channel, change: Change): Promise<Sent> {
  const [name, input] = mutationFor(change);
  const type = `${name.charAt(0).toUpperCase()}${name.slice(1)}Input`;
  const answer = await channel.send(
    `mutation($input: ${type}!) { result: ${name}(input: $input) { clientMutationId } }`,
    { input },
  );
  if (answer.kind === 'limited') return { kind: 'limited', reason: 'GitHub is limiting our rate' };
  if (answer.kind !== 'answered')
    return { kind: answer.kind === 'lost' ? 'lost' : 'refused', reason: answer.reason };
  const [error] = answer.errors;
  if (error) return { kind: 'refused', reason: error.message };
  return answer.data.result ? { kind: 'done' } : { kind: 'lost', reason: 'the answer was empty' };
}
