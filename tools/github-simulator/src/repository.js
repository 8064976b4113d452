const { BareRepository } = require('./bare-repository');
const { rollupStateOf } = require('./checks');

const DAY_MS = 86_400_000;

/** A simulated repository. Tests change its fields and those of its pull requests freely. */
class Repository {
  defaultBranch = 'main';
  isArchived = false;
  permission = 'WRITE';
  /** Whether a pull request has to be up to date with its base. */
  isStrict = false;
  protectedBranches = [];
  /** The rules of its rulesets: `{ branches: RegExp, type, allowedMergeMethods }`. */
  rules = [];
  mergeMethods = ['MERGE', 'SQUASH', 'REBASE'];
  labels = [];
  /** The pull requests in its merge queue, if `hasMergeQueue`. A test merges or removes them. */
  queue = [];
  pulls = [];
  /** Commit → `{ name: conclusion }`, where null is still running, or a list like a pull request's `checkRuns`. */
  checks = new Map();

  constructor(world, slug, { files = { 'README.md': `# ${slug}\n` }, ...settings } = {}) {
    Object.assign(this, { world, slug, id: `R_${slug}`, ...settings });
    this.bare = new BareRepository(`${world.remotes}/${slug}.git`);
    if (files)
      this.bare.commit([{ ref: 'refs/heads/main', files, date: world.now() - 400 * DAY_MS }]);
  }

  tip(branch) {
    return this.bare.refs().get(`refs/heads/${branch}`)?.oid;
  }

  rulesOn(branch) {
    return this.rules.filter(({ branches }) => branches.test(branch));
  }

  read(ref, path) {
    return this.bare.git(['show', `${ref}:${path}`]);
  }

  /** Pushes a commit, making the branch from `from` if it is new. */
  push(
    branch,
    files = { [`${Math.random()}.txt`]: 'x' },
    { from = this.defaultBranch, date = this.world.now(), ...more } = {},
  ) {
    this.bare.commit([
      {
        ref: `refs/heads/${branch}`,
        from: this.tip(branch) ?? this.tip(from),
        files,
        date,
        ...more,
      },
    ]);
    this.sync();
    return this.tip(branch);
  }

  /** Notices pushes, whoever made them, and gives the refs. */
  sync() {
    const refs = this.bare.refs();
    for (const pull of this.pulls.filter(({ state, isFork }) => state === 'OPEN' && !isFork)) {
      const head = refs.get(`refs/heads/${pull.branch}`);
      if (!head || !refs.has(`refs/heads/${pull.base}`)) this.close(pull);
      else if (head.oid !== pull.head.oid) {
        this.bare.setRef(`refs/pull/${pull.number}/head`, head.oid);
        Object.assign(pull, { head, updatedAt: this.world.now(), pushedAt: this.world.now() });
      }
    }
    return refs;
  }

  addPull(options) {
    return this.addPulls([options])[0];
  }

  /** Each gets a commit with `files`, unless its `branch` is there already. `age` is in days. */
  addPulls(list) {
    const before = this.bare.refs();
    const pulls = list.map(({ age = 0, ...options } = {}, index) => {
      const number = this.pulls.length + index + 1;
      const at = this.world.now() - age * DAY_MS;
      return {
        id: `PR_${this.slug}_${number}`,
        number,
        repository: this,
        title: `Change ${number}`,
        body: '',
        author: this.world.viewer,
        branch: `topic-${number}`,
        base: this.defaultBranch,
        files: { [`change-${number}.txt`]: `${number}\n` },
        state: 'OPEN',
        isDraft: false,
        isFork: false,
        checks: 'SUCCESS',
        reviewDecision: null,
        labels: [],
        reviewers: [],
        threads: [],
        events: [],
        /** Commit → `{ author, committer, signature }`: logins, and `github`, `own`, `invalid` or null. */
        credits: {},
        createdAt: at,
        updatedAt: at,
        pushedAt: at,
        ...options,
      };
    });
    const refOf = (pull) =>
      pull.isFork ? `refs/pull/${pull.number}/head` : `refs/heads/${pull.branch}`;
    const fresh = pulls.filter((pull) => !before.has(refOf(pull)));
    this.bare.commit(
      fresh.map((pull) => ({
        ref: refOf(pull),
        from: before.get(`refs/heads/${pull.base}`).oid,
        files: pull.files,
        date: pull.committedAt ?? pull.createdAt,
        message: pull.title,
      })),
    );
    const refs = this.bare.refs();
    for (const pull of pulls) {
      pull.head = refs.get(refOf(pull));
      this.bare.setRef(`refs/pull/${pull.number}/head`, pull.head.oid);
    }
    this.pulls.push(...pulls);
    return pulls;
  }

  /** Adds to a pull request's timeline. As on GitHub, `updatedAt` is a little later than the event. */
  record(pull, type, { age = 0, ...fields } = {}) {
    const at = this.world.now() - age * DAY_MS;
    pull.events.push({ type, at, author: this.world.viewer, ...fields });
    pull.updatedAt = Math.max(pull.updatedAt, at + 1000);
  }

  /** A test may fix it with `mergeState`, or delay it by a number of looks with `unknownFor`. */
  mergeStateOf(pull, refs) {
    if (pull.state !== 'OPEN' || (pull.unknownFor > 0 && pull.unknownFor--)) return 'UNKNOWN';
    if (pull.mergeState) return pull.mergeState;
    const { tree, isBehind } = this.bare.merge(
      refs.get(`refs/heads/${pull.base}`).oid,
      pull.head.oid,
    );
    if (!tree) return 'DIRTY';
    if (isBehind && this.isStrict) return 'BEHIND';
    if (['REVIEW_REQUIRED', 'CHANGES_REQUESTED'].includes(pull.reviewDecision)) return 'BLOCKED';
    return [null, 'SUCCESS'].includes(rollupStateOf(pull)) ? 'CLEAN' : 'UNSTABLE';
  }

  close(pull, { age = 0 } = {}) {
    const at = this.world.now() - age * DAY_MS;
    this.queue = this.queue.filter((other) => other !== pull);
    return Object.assign(pull, { state: 'CLOSED', closedAt: at, updatedAt: at });
  }

  merge(pull, { method = 'SQUASH', age } = {}) {
    const base = this.tip(pull.base);
    const head = pull.head.oid;
    const { tree, isBehind } = this.bare.merge(base, head);
    const parents = method === 'MERGE' ? ['-p', base, '-p', head] : ['-p', base];
    const mergeCommit =
      method === 'REBASE' && !isBehind
        ? head
        : this.bare.git(['commit-tree', tree, ...parents, '-m', pull.title]);
    this.bare.git(['update-ref', `refs/heads/${pull.base}`, mergeCommit, base]);
    return Object.assign(this.close(pull, { age }), { state: 'MERGED', mergeCommit });
  }
}

module.exports = { Repository };
