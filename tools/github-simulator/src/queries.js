// What each GraphQL object answers. A connection is given as a whole list, and paged by `execute`.
const { GraphQLError } = require('graphql');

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
    author: { user: author && { login: author } },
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
  const hasChecks = pull.checks !== null;
  return {
    ...creditOf(pull, pull.head.oid),
    committedDate: pull.head.date,
    statusCheckRollup: hasChecks
      ? {
          state: pull.checks,
          contexts: [{ __typename: 'StatusContext', context: 'test', state: pull.checks }],
        }
      : null,
    checkSuites: hasChecks ? [{ createdAt: iso(pull.pushedAt) }] : [],
    status: null,
  };
}

function mergeCommitOf({ repository, mergeCommit: oid }) {
  const runs = Object.entries(repository.checks.get(oid) ?? {});
  const contexts = runs.map(([name, conclusion]) => ({ __typename: 'CheckRun', name, conclusion }));
  return oid ? { oid, statusCheckRollup: runs.length > 0 ? { contexts } : null } : null;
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
  const [name, { oid }] = [qualifiedName.replace('refs/heads/', ''), refs.get(qualifiedName)];
  return {
    name,
    target: { __typename: 'Commit', oid },
    branchProtectionRule: null,
    refUpdateRule: repository.protectedBranches.includes(name) ? { pattern: name } : null,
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
    viewerPermission: repository.permission,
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
    organization: ({ login }) => ({
      membersWithRole: (
        world.members[login] ?? notFound(`an Organization with the login of '${login}'`)
      ).map(actorOf),
    }),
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
