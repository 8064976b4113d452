import type { Actor, PullCommit } from '@codegenie/github';

function isSame(a: Actor | null, b: Actor): boolean {
  return a?.isApp === b.isApp && a.login.toLowerCase() === b.login.toLowerCase();
}

function nameOf(actor: Actor | null): string {
  return actor?.login ?? 'someone with no account';
}

function doubtAbout(commit: PullCommit, owner: Actor): string | undefined {
  const { author, committer, signedBy } = commit;
  if (!isSame(author, owner)) return `was written by ${nameOf(author)}`;
  if (signedBy !== 'github' && !isSame(committer, owner))
    return `was committed by ${nameOf(committer)}`;
  // Anyone can commit under an app's address. GitHub signs what the app itself commits through the API.
  return owner.isApp && signedBy === undefined ? 'has no verified signature' : undefined;
}

/** Whoever can push to a trusted author's branch must not get an approval by it. Gives the first such commit. */
export function strangerIn(commits: readonly PullCommit[], owner: Actor): string | undefined {
  return commits.flatMap((commit) => {
    const doubt = doubtAbout(commit, owner);
    return doubt === undefined ? [] : `${commit.oid.slice(0, 8)} ${doubt}`;
  })[0];
}
