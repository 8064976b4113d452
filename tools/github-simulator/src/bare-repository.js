const { spawnSync } = require('node:child_process');
const { mkdirSync, renameSync, rmSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { writeLooseCommit } = require('./loose-commits');
const { looseCommit, looseRefs } = require('./loose-files');

const IDENTITY = ['-c', 'user.name=simulator', '-c', 'user.email=simulator@example.test'];
/** Nothing here has to outlive the test, so nothing is synced or collected. */
const CONFIG =
  '[core]\n\trepositoryformatversion = 0\n\tbare = true\n\tfsync = none\n[receive]\n\tautogc = false\n';
/** For more than these, one pack is quicker. */
const MOST_LOOSE_FILES = 30;

/** The git side of a simulated repository. */
class BareRepository {
  #merges = new Map();
  /** Commit → when it was committed, in seconds. */
  #times = new Map();

  constructor(path) {
    this.path = path;
    for (const folder of ['objects', 'refs']) mkdirSync(join(path, folder), { recursive: true });
    writeFileSync(join(path, 'HEAD'), 'ref: refs/heads/main\n');
    writeFileSync(join(path, 'config'), CONFIG);
  }

  /** Its output, or undefined if it failed. */
  git(args, input) {
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_DIR: this.path };
    const { status, stdout } = spawnSync('git', [...IDENTITY, ...args], {
      env,
      input,
      encoding: 'utf8',
    });
    return status === 0 ? stdout.trim() : undefined;
  }

  /** Full name → `{ oid, date }`. */
  refs() {
    const loose = looseRefs(this.path);
    const refs = loose?.every(([, oid]) => this.#hasTime(oid)) ? loose : this.#listRefs();
    const dateOf = (oid) => new Date(this.#times.get(oid) * 1000).toISOString();
    return new Map(refs.map(([name, oid]) => [name, { oid, date: dateOf(oid) }]));
  }

  #hasTime(oid) {
    const commit = this.#times.has(oid) ? undefined : looseCommit(this.path, oid);
    if (commit) this.#times.set(oid, commit.seconds);
    return this.#times.has(oid);
  }

  #listRefs() {
    const format = '--format=%(refname) %(objectname) %(committerdate:unix)';
    const lines = this.git(['for-each-ref', format]).split('\n').filter(Boolean);
    return lines.map((line) => {
      const [name, oid, seconds = 0] = line.split(' ');
      this.#times.set(oid, Number(seconds));
      return [name, oid];
    });
  }

  /** It takes no lock, so git must not be writing the same ref. */
  setRef(name, oid) {
    const file = join(this.path, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.lock`, `${oid}\n`);
    renameSync(`${file}.lock`, file);
  }

  /** Adds each commit to its `ref`, on top of `from`. A file whose content is null is removed. */
  commit(commits) {
    const complete = commits.map(
      ({ date, message = 'change', email = 'simulator@example.test', ...commit }) => {
        const committer = `simulator <${email}> ${Math.floor(date / 1000)} +0000`;
        return { ...commit, message, committer };
      },
    );
    const paths = commits.flatMap(({ files }) => Object.keys(files));
    const oids =
      paths.length <= MOST_LOOSE_FILES && complete.map((one) => writeLooseCommit(this.path, one));
    if (oids && oids.every(Boolean)) commits.forEach(({ ref }, at) => this.setRef(ref, oids[at]));
    else this.#import(complete);
  }

  #import(commits) {
    const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const stream = commits.map(({ ref, from, files, message, committer }) => {
      const changes = Object.entries(files).map(([path, text]) =>
        text === null ? `D ${path}\n` : `M 644 inline ${path}\n${data(text)}`,
      );
      const head = `commit ${ref}\ncommitter ${committer}\n`;
      return `${head}${data(message)}${from ? `from ${from}\n` : ''}${changes.join('')}\n`;
    });
    if (this.git(['fast-import', '--quiet', '--force'], stream.join('')) === undefined)
      throw new Error('fast-import failed');
  }

  /** `tree` is undefined if they conflict. */
  merge(base, head) {
    const key = base + head;
    if (!this.#merges.has(key)) this.#merges.set(key, this.#merge(base, head));
    return this.#merges.get(key);
  }

  #merge(base, head) {
    const commit = looseCommit(this.path, head);
    if (commit?.parents.includes(base)) return { isBehind: false, tree: commit.tree };
    const common = this.git(['merge-base', base, head]);
    rmSync(join(this.path, 'index'), { force: true });
    this.git(['read-tree', '-i', '-m', '--aggressive', common, base, head]);
    return { isBehind: common !== base, tree: this.git(['write-tree']) };
  }
}

module.exports = { BareRepository };
