const { spawnSync } = require('node:child_process');
const { mkdirSync, rmSync } = require('node:fs');
const { join } = require('node:path');

const IDENTITY = ['-c', 'user.name=simulator', '-c', 'user.email=simulator@example.test'];

/** The git side of a simulated repository. */
class BareRepository {
  #merges = new Map();

  constructor(path) {
    this.path = path;
    mkdirSync(path, { recursive: true });
    this.git(['init', '-q', '--bare', '--template=', '-b', 'main']);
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
    const lines = this.git([
      'for-each-ref',
      '--format=%(refname) %(objectname) %(committerdate:iso-strict)',
    ]);
    const rows = lines === '' ? [] : lines.split('\n').map((line) => line.split(' '));
    return new Map(rows.map(([name, oid, date]) => [name, { oid, date }]));
  }

  /** Adds each commit to its `ref`, on top of `from`. A file whose content is null is removed. */
  commit(commits) {
    const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const stream = commits.map(
      ({ ref, from, files, date, message = 'change', email = 'simulator@example.test' }) => {
        const changes = Object.entries(files).map(([path, text]) =>
          text === null ? `D ${path}\n` : `M 644 inline ${path}\n${data(text)}`,
        );
        const head = `commit ${ref}\ncommitter simulator <${email}> ${Math.floor(date / 1000)} +0000\n`;
        return `${head}${data(message)}${from ? `from ${from}\n` : ''}${changes.join('')}\n`;
      },
    );
    if (this.git(['fast-import', '--quiet', '--force'], stream.join('')) === undefined)
      throw new Error('fast-import failed');
  }

  /** `tree` is undefined if they conflict. */
  merge(base, head) {
    const key = base + head;
    if (!this.#merges.has(key)) {
      const common = this.git(['merge-base', base, head]);
      rmSync(join(this.path, 'index'), { force: true });
      this.git(['read-tree', '-i', '-m', '--aggressive', common, base, head]);
      this.#merges.set(key, { isBehind: common !== base, tree: this.git(['write-tree']) });
    }
    return this.#merges.get(key);
  }
}

module.exports = { BareRepository };
