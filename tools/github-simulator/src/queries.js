// What each GraphQL object answers. A connection is given as a whole list, and paged by `execute`.
const { GraphQLError } = require('graphql');
const { guarded, rollupOf } = require('./checks');

const COPILOT = 'copilot-swe-agent[bot]';

const iso = (time) =>
  time === undefined ? null : new Date(time).toISOString().replace(/\.\d+Z/, 'Z');
const constantOf = (type) => type.replace(/\B[A-Z]/g, '_$&').toUpperCase();

function notFound(what) {
  throw new GraphQLError(`Could not resolve to ${what}.`, { extensions: { type: 'NOT_FOUND' } });
}

function actorOf(login) {
  return (
    login && {
      __typename: login.endsWith('[bot]') ? 'Bot' : 'User',
      login: login.replace('[bot]', ''),
    }
  );
}

function eventOf({ type, at, author, commit, ...fields }, { viewer }) {
  const time = iso(at);
  return {
    __typename: type,
    createdAt: time,
    submittedAt: time,
    viewerDidAuthor: author === viewer,
    commit: commit ? { oid: commit } : null,
    ...fields,
  };
}

/** Unless a test says otherwise, a commit is by the pull request's author, and GitHub signs an app's. */
function creditOf(pull, oid) {
  const { author = pull.author, ...given } = pull.credits[oid] ?? {};
  const { signature = author?.endsWith('[bot]') ? 'github' : null } = given;
  const { committer = signature === 'github' ? null : author } = given;
  return {
    oid,
    author: { user: author && { login: author === COPILOT ? 'Copilot' : author } },
    committer: { user: committer && { login: committer } },
    signature: signature && {
      __typename: 'GpgSignature',
      isValid: signature !== 'invalid',
      wasSignedByGitHub: signature === 'github',
    },
  };
}

function earlierCommitsOf({ repository, base, head }) {
  const listed = repository.bare.git(['rev-list', '--reverse', `refs/heads/${base}..${head.oid}`]);
  return (listed ?? '').split('\n').slice(0, -1);
}

function headOf(pull) {
  const { world } = pull.repository;
  return {
    ...creditOf(pull, pull.head.oid),
    committedDate: pull.head.date,
    statusCheckRollup: rollupOf(world, pull),
    checkSuites: guarded(
      world,
      'checkSuites',
      pull.checks === null ? [] : [{ createdAt: iso(pull.pushedAt) }],
    ),
    status: null,
  };
}

function mergeCommitOf({ repository, mergeCommit: oid }) {
  const given = repository.checks.get(oid) ?? [];
  const runs = Array.isArray(given)
    ? given
    : Object.entries(given).map(([name, conclusion]) => ({ name, conclusion }));
  const checkRuns = runs.length > 0 ? runs : undefined;
  return oid ? { oid, statusCheckRollup: rollupOf(repository.world, { checkRuns }) } : null;
}

/** Each reviewer's last approval or request for changes, unless it was dismissed. */
function opinionsOf({ events, repository }) {
  const reviews = events.filter(
    ({ type, state }) => type === 'PullRequestReview' && state !== 'COMMENTED',
  );
  return [...new Map(reviews.map((review) => [review.author, review])).values()]
    .filter(({ state }) => state !== 'DISMISSED')
    .map((review) => ({
      ...eventOf(review, repository.world),
      author: actorOf(review.author),
      authorCanPushToRepository: review.canPush ?? true,
    }));
}

function reviewRequestOf(name) {
  return {
    requestedReviewer: name.includes('/')
      ? { __typename: 'Team', combinedSlug: name }
      : { __typename: 'User', login: name },
  };
}

function pullOf(pull, refs) {
  const { repository, id, number, title, body, state, isDraft, reviewDecision } = pull;
  const { world } = repository;
  return {
    __typename: 'PullRequest',
    id,
    number,
    title,
    body,
    state,
    isDraft,
    reviewDecision,
    url: `https://${world.host}/${repository.slug}/pull/${number}`,
    author: actorOf(pull.author),
    viewerDidAuthor: pull.author === world.viewer,
    headRefName: pull.branch,
    baseRefName: pull.base,
    headRefOid: pull.head.oid,
    isCrossRepository: pull.isFork,
    createdAt: iso(pull.createdAt),
    updatedAt: iso(pull.updatedAt),
    closedAt: iso(pull.closedAt),
    isMergeQueueEnabled: repository.hasMergeQueue ?? false,
    isInMergeQueue: repository.queue.includes(pull),
    labels: pull.labels.map((name) => ({ name })),
    reviewRequests: pull.reviewers.map(reviewRequestOf),
    latestOpinionatedReviews: () => opinionsOf(pull),
    mergeStateStatus: () => repository.mergeStateOf(pull, refs),
    mergeCommit: () => mergeCommitOf(pull),
    // Most requests want only the head, which takes no call of git.
    commits: ({ last }) =>
      [
        ...(last === 1 ? [] : earlierCommitsOf(pull).map((oid) => creditOf(pull, oid))),
        headOf(pull),
      ].map((commit) => ({ commit })),
    reviewThreads: () =>
      pull.threads.map(({ by, isResolved = false, isOutdated = false, body = '' }) => ({
        path: 'README.md',
        isResolved,
        isOutdated,
        comments: by.map((login) => ({ author: actorOf(login), body })),
      })),
    timelineItems: ({ itemTypes }) =>
      pull.events
        .filter(({ type }) => itemTypes.includes(constantOf(type)))
        .map((event) => eventOf(event, world)),
  };
}

function refOf(repository, refs, qualifiedName) {
  if (!refs.has(qualifiedName)) return null;
  const name = qualifiedName.replace('refs/heads/', '');
  const { oid } = refs.get(qualifiedName);
  return {
    name,
    target: { __typename: 'Commit', oid },
    branchProtectionRule: null,
    refUpdateRule: repository.protectedBranches.includes(name)
      ? { pattern: name, requiresLinearHistory: false, requiresSignatures: false }
      : null,
    rules: repository.rulesOn(name).map(({ type, allowedMergeMethods }) => ({
      type,
      parameters: allowedMergeMethods
        ? { __typename: 'PullRequestParameters', allowedMergeMethods }
        : null,
    })),
    associatedPullRequests: () =>
      repository.pulls
        .filter((pull) => pull.branch === name && !pull.isFork)
        .map((pull) => pullOf(pull, refs)),
    compare({ headRef }) {
      const head = refs.get(headRef) ?? notFound(`a Ref with the name '${headRef}'`);
      const aheadBy = Number(repository.bare.git(['rev-list', '--count', `${oid}..${head.oid}`]));
      return { aheadBy, headTarget: { __typename: 'Commit', oid: head.oid } };
    },
  };
}

function repositoryOf(repository, refs) {
  return {
    id: repository.id,
    isArchived: repository.isArchived,
    viewerPermission: repository.world.viewer.endsWith('[bot]') ? null : repository.permission,
    rebaseMergeAllowed: repository.mergeMethods.includes('REBASE'),
    squashMergeAllowed: repository.mergeMethods.includes('SQUASH'),
    mergeCommitAllowed: repository.mergeMethods.includes('MERGE'),
    label({ name }) {
      const label = repository.labels.find((one) => one.toLowerCase() === name.toLowerCase());
      return label === undefined ? null : { id: `LA_${label}` };
    },
    defaultBranchRef: refOf(repository, refs, `refs/heads/${repository.defaultBranch}`),
    ref: ({ qualifiedName }) => refOf(repository, refs, qualifiedName),
    refs: ({ refPrefix }) =>
      [...refs.keys()]
        .filter((name) => name.startsWith(refPrefix))
        .map((name) => refOf(repository, refs, name)),
    pullRequests: ({ states, headRefName }) =>
      repository.pulls
        .filter(
          ({ state, branch }) =>
            (states?.includes(state) ?? true) && (headRefName ?? branch) === branch,
        )
        .map((pull) => pullOf(pull, refs)),
  };
}

/** The root of one request, which sees each repository at one moment. */
function queriesOf(world) {
  const seen = new Map();
  const refsOf = (repository) =>
    seen.get(repository) ?? seen.set(repository, repository.sync()).get(repository);
  return {
    viewer: { login: world.viewer },
    repository({ owner, name }) {
      const found = world.repositories.find(
        ({ slug }) => slug.toLowerCase() === `${owner}/${name}`.toLowerCase(),
      );
      return found
        ? repositoryOf(found, refsOf(found))
        : notFound(`a Repository with the name '${owner}/${name}'`);
    },
    node({ id }) {
      const pull = world.pullWith(id) ?? notFound(`a node with the global id of '${id}'`);
      return pullOf(pull, refsOf(pull.repository));
    },
    user: ({ login }) =>
      world.users.includes(login)
        ? { id: `U_${login}` }
        : notFound(`a User with the login of '${login}'`),
    organization({ login }) {
      if (!world.members[login] && !world.teams.some((team) => team.startsWith(`${login}/`)))
        notFound(`an Organization with the login of '${login}'`);
      return {
        membersWithRole: (world.members[login] ?? []).map(actorOf),
        team: ({ slug }) =>
          world.teams.includes(`${login}/${slug}`) ? { id: `T_${login}/${slug}` } : null,
      };
    },
    repositoryOwner({ login }) {
      const owned = world.repositories.filter(({ slug }) => slug.startsWith(`${login}/`));
      const repositories = owned.map(({ slug, isArchived }) => ({
        nameWithOwner: slug,
        isArchived,
      }));
      return owned.length > 0 ? { __typename: 'Organization', repositories } : null;
    },
  };
}

module.exports = { queriesOf };
