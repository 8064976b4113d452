const { GraphQLError } = require('graphql');

function refuseIf(condition, message) {
  if (condition) throw new GraphQLError(message, { extensions: { type: 'UNPROCESSABLE' } });
}

/** A pull request that GitHub calls clean can still be refused for these. */
function checkMethod({ repository, base, isStacked }, method) {
  const rules = repository.rulesOn(base);
  const has = (wanted) => rules.some(({ type }) => type === wanted);
  refuseIf(repository.hasMergeQueue, 'Changes must be made through the merge queue');
  refuseIf(isStacked, 'This pull request is part of a stack and must be merged with it');
  refuseIf(
    !repository.mergeMethods.includes(method) ||
      rules.some(({ allowedMergeMethods: allowed }) => allowed && !allowed.includes(method)) ||
      (method === 'MERGE' && has('REQUIRED_LINEAR_HISTORY')),
    `The merge method ${method} is not allowed on this repository.`,
  );
  refuseIf(
    method === 'REBASE' && has('REQUIRED_SIGNATURES'),
    'Base branch requires signed commits. Rebase merges cannot be automatically signed by GitHub',
  );
}

function checkMergeable(pull, expectedHeadOid, refs) {
  refuseIf(
    expectedHeadOid && expectedHeadOid !== pull.head.oid,
    'Head branch was modified. Review and try the merge again.',
  );
  const state = pull.repository.mergeStateOf(pull, refs);
  refuseIf(
    pull.isDraft || !['CLEAN', 'UNSTABLE', 'HAS_HOOKS'].includes(state),
    'Pull Request is not mergeable',
  );
}

/** An id of a label, a user or a team is its name behind a prefix. */
const namesOf = (ids) => ids.map((id) => id.replace(/^[A-Z]+_/, ''));

const ON_PULLS = {
  mergePullRequest(pull, { expectedHeadOid, mergeMethod }, refs) {
    checkMergeable(pull, expectedHeadOid, refs);
    checkMethod(pull, mergeMethod);
    pull.repository.merge(pull, { method: mergeMethod });
  },
  enqueuePullRequest(pull, { expectedHeadOid }, refs) {
    const { hasMergeQueue, queue } = pull.repository;
    refuseIf(!hasMergeQueue || queue.includes(pull), 'Pull request cannot be added to a queue');
    checkMergeable(pull, expectedHeadOid, refs);
    queue.push(pull);
  },
  addLabelsToLabelable(pull, { labelIds }) {
    pull.labels = [...new Set([...pull.labels, ...namesOf(labelIds)])];
  },
  requestReviews(pull, { userIds = [], teamIds = [], union }) {
    const names = namesOf([...userIds, ...teamIds]);
    refuseIf(names.includes(pull.author), 'Review cannot be requested from pull request author.');
    pull.reviewers = [...new Set([...(union ? pull.reviewers : []), ...names])];
  },
  addPullRequestReview(pull, { commitOID }) {
    refuseIf(pull.author === pull.repository.world.viewer, 'Can not approve your own pull request');
    pull.repository.record(pull, 'PullRequestReview', { state: 'APPROVED', commit: commitOID });
    if (pull.reviewDecision === 'REVIEW_REQUIRED') pull.reviewDecision = 'APPROVED';
  },
  addComment: (pull, { body }) => pull.repository.record(pull, 'IssueComment', { body }),
  closePullRequest(pull) {
    refuseIf(pull.state === 'MERGED', 'Could not close the pull request.');
    pull.repository.close(pull);
  },
  reopenPullRequest(pull) {
    refuseIf(pull.state !== 'CLOSED', 'Could not open the pull request.');
    Object.assign(pull, { state: 'OPEN', closedAt: undefined });
    pull.repository.record(pull, 'ReopenedEvent');
  },
  updatePullRequest: (pull, { title = pull.title, body = pull.body }) =>
    Object.assign(pull, { title, body }),
};

const ON_REPOSITORIES = {
  updateRefs(repository, { refUpdates: [{ name, beforeOid, afterOid }] }) {
    // Rulesets are left out: they let an administrator's token through.
    const isGuarded = [repository.defaultBranch, ...repository.protectedBranches].includes(
      name.replace('refs/heads/', ''),
    );
    refuseIf(isGuarded, `Cannot update protected ref ${name}`);
    const args = ['update-ref', name, afterOid, ...(beforeOid ? [beforeOid] : [])];
    refuseIf(repository.bare.git(args) === undefined, `${name} is not at the expected commit`);
  },
  createRef(repository, { name, oid }, refs) {
    refuseIf(refs.has(name), `A ref named "${name}" already exists in the repository.`);
    refuseIf(
      repository.bare.git(['update-ref', name, oid, '']) === undefined,
      'Object does not exist',
    );
  },
  createLabel(repository, { name }) {
    refuseIf(repository.labels.includes(name), 'Name has already been taken');
    repository.labels = [...repository.labels, name];
  },
  createPullRequest(
    repository,
    { headRefName: branch, baseRefName: base, title, body, draft },
    refs,
  ) {
    refuseIf(
      ![branch, base].every((name) => refs.has(`refs/heads/${name}`)),
      'Head ref must be a branch',
    );
    const isRepeat = repository.pulls.some(
      (pull) =>
        pull.state === 'OPEN' && !pull.isFork && pull.branch === branch && pull.base === base,
    );
    refuseIf(isRepeat, `A pull request already exists for ${branch}.`);
    refuseIf(body.length > 65_536, 'Body is too long (maximum is 65536 characters)');
    repository.addPull({ branch, base, title, body, isDraft: draft });
  },
};

function mutationsOf(world) {
  const resolvers = Object.entries({ ...ON_PULLS, ...ON_REPOSITORIES }).map(([name, change]) => [
    name,
    ({ input }) => {
      const subject =
        name in ON_PULLS
          ? world.pullWith(input.pullRequestId ?? input.subjectId ?? input.labelableId)
          : world.repositories.find(({ id }) => id === input.repositoryId);
      refuseIf(!subject, 'Could not resolve to a node');
      const repository = subject.repository ?? subject;
      refuseIf(
        repository.isArchived || repository.permission === 'READ',
        `You do not have permission to execute ${name}`,
      );
      change(subject, input, repository.sync());
      repository.sync();
      world.changes.push({ ...input, name, slug: repository.slug });
      return { clientMutationId: null };
    },
  ]);
  return Object.fromEntries(resolvers);
}

module.exports = { mutationsOf };
