import { CodegenieError } from '@codegenie/errors';
import { findGit } from '@codegenie/exec-allowlist';
import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createFileSet, listWorkTree } from '../src';
import { emptyFiles, gapsOf, list, NO_REPOSITORY, pathsOf, walk } from './listings';

const unlessRoot = process.getuid?.() === 0 ? test.skip : test;
const onLinux = process.platform === 'linux' ? test : test.skip;

function initialized(files: Record<string, string>) {
  const root = makeFolder(files);
  git(root, 'init', '-q');
  return root;
}

describe('with git', () => {
  test('lists tracked files on disk and untracked ones that are not ignored', async () => {
    const root = makeRepository(emptyFiles('a.log', 'deleted', 'node_modules/tracked', 'é b', 'Z'));
    fs.rmSync(`${root}/deleted`);
    writeFiles(root, {
      '.gitignore': '*.log',
      ...emptyFiles('b.log', 'new\nline', 'node_modules/new', '.codegenie/x'),
    });
    const listing = await list(root);
    expect(pathsOf(listing)).toEqual([
      '.gitignore',
      'Z',
      'a.log',
      'new\nline',
      'node_modules/tracked',
      'é b',
    ]);
    expect(listing).toMatchObject({
      gitCommit: git(root, 'rev-parse', 'HEAD').trim(),
      gaps: [],
      warnings: [],
    });
  });

  test.each([
    ['on a branch', [['checkout', '-qb', 'release/1.2']]],
    ['on a branch with an unusual name', [['checkout', '-qb', 'é+x']]],
    ['detached', [['checkout', '-q', '--detach', 'HEAD~']]],
    ['packed', [['pack-refs', '--all']]],
    [
      'on a branch that points to another',
      [
        ['branch', 'old', 'HEAD~'],
        ['symbolic-ref', 'refs/heads/alias', 'refs/heads/old'],
        ['symbolic-ref', 'HEAD', 'refs/heads/alias'],
      ],
    ],
  ])('has the commit of a HEAD that is %s', async (_, commands) => {
    const root = makeRepository({ a: '' });
    git(root, 'commit', '-q', '--allow-empty', '-m', 'second');
    for (const command of commands) git(root, ...command);
    expect((await list(root)).gitCommit).toBe(git(root, 'rev-parse', 'HEAD').trim());
  });

  test('has no commit, and no complaint, before the first one', async () => {
    expect(await list(initialized({ a: '' }))).toMatchObject({
      gitCommit: null,
      warnings: [],
      files: [{ path: 'a' }],
    });
  });

  test('lists a conflicted file once', async () => {
    const root = makeRepository({ a: '0' });
    for (const side of ['1', '2']) {
      git(root, 'switch', '-qc', `side${side}`, side === '1' ? 'HEAD' : 'HEAD~');
      writeFiles(root, { a: side });
      git(root, 'commit', '-qam', side);
    }
    expect(() => git(root, 'merge', 'side1')).toThrow();
    expect(pathsOf(await list(root))).toEqual(['a']);
  });

  test('names submodules, sparse files, and tracked files that became FIFOs', async () => {
    const root = makeRepository(emptyFiles('sparse', 'pipe'));
    git(root, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},module`);
    git(root, 'update-index', '--skip-worktree', 'sparse');
    for (const name of ['sparse', 'pipe']) fs.rmSync(`${root}/${name}`);
    execFileSync('mkfifo', [`${root}/pipe`]);
    const listing = await list(root);
    expect([pathsOf(listing), gapsOf(listing)]).toEqual([
      [],
      ['module: submodule', 'pipe: unreadable', 'sparse: sparse'],
    ]);
    expect(listing.isTracked(`${root}/module/cache`)).toBe(true);
  });

  test('does not enter a tracked folder that became a link', async () => {
    const root = makeRepository(emptyFiles('a/b/c'));
    fs.rmSync(`${root}/a`, { recursive: true });
    fs.symlinkSync(makeFolder({ 'b/c': 'outside' }), `${root}/a`);
    const listing = await list(root);
    expect([pathsOf(listing), listing.escapingLinks]).toEqual([[], ['a']]);
  });

  test('survives an index entry 20,000 folders deep', async () => {
    const root = makeRepository({ a: '' });
    git(
      root,
      'update-index',
      '--add',
      '--cacheinfo',
      `100644,${'1'.repeat(40)},${'d/'.repeat(20_000)}x`,
    );
    expect(pathsOf(await list(root))).toEqual(['a']);
  });

  test('says what is tracked, in any case of letters', async () => {
    const root = makeRepository(emptyFiles('.CodeGenie/cache/x'));
    const listing = await list(root);
    expect(
      ['.codegenie/cache', '.codegenie/cach', '../x'].map((path) =>
        listing.isTracked(`${root}/${path}`),
      ),
    ).toEqual([true, false, false]);
  });
});

test.each([
  ['NOT_A_GIT_REPOSITORY', NO_REPOSITORY],
  ['GIT_MISSING', { version: undefined }],
  ['GIT_FAILED', {}],
  ['GIT_FAILED', { query: () => Promise.reject(new CodegenieError('EXEC_TIMEOUT', '', '')) }],
  [
    'GIT_REFUSED',
    {
      query: () =>
        Promise.resolve({
          exitCode: 128,
          stdout: Buffer.alloc(0),
          stderr: 'fatal: detected dubious ownership',
        }),
    },
  ],
])('walks, and warns with %s, where git is of no use', async (code, change) => {
  const root = makeRepository({ a: '' });
  writeFiles(root, { '.git/index': 'damaged' });
  const listing = await listWorkTree(root, { git: { ...(await findGit(root)), ...change } });
  expect(listing).toMatchObject({ gitCommit: null, warnings: [{ code }], files: [{ path: 'a' }] });
});

test('refuses a folder that cannot be opened', async () => {
  await expect(list(`${makeFolder()}/absent`)).rejects.toMatchObject({ code: 'PATH_UNREADABLE' });
});

describe.each([
  ['git', list],
  ['the walk', walk],
])('%s', (_, listed) => {
  test('passes over FIFOs, links and nested repositories, and enters a folder named x.js', async () => {
    const root = initialized(emptyFiles('x.js/a', 'nested/a', 'large'));
    git(`${root}/nested`, 'init', '-q');
    execFileSync('mkfifo', [`${root}/fifo`]);
    fs.truncateSync(`${root}/large`, 64 * 2 ** 20 + 1);
    for (const [name, target] of Object.entries({ loop: 'loop', self: '.', out: '../absent' }))
      fs.symlinkSync(target, `${root}/${name}`);
    const listing = await listed(root);
    expect(pathsOf(listing)).toEqual(['large', 'x.js/a']);
    expect(gapsOf(listing)).toEqual([
      'large: too_large',
      'loop: symlink',
      'nested: nested_repository',
      'out: symlink',
      'self: symlink',
    ]);
    expect(listing.escapingLinks).toEqual(['out']);
  });

  test('leaves out what is excluded, and our own output', async () => {
    const root = initialized(emptyFiles('a/dist/x', 'out/x', 'outer', 'a/.codegenie/x'));
    expect(
      pathsOf(
        await listed(root, { exclude: ['dist/'], outputFolders: [`${root}/out`, '/elsewhere'] }),
      ),
    ).toEqual(['outer']);
  });

  test("applies the repository's rules to a subfolder", async () => {
    const root = initialized({
      '.gitignore': '/a/b/one\n*.log',
      'a/.gitignore': '!keep.log',
      ...emptyFiles('a/b/one', 'a/b/two', 'a/b/x.log', 'a/b/keep.log'),
    });
    writeFiles(root, { '.git/info/exclude': 'two' });
    expect(pathsOf(await listed(`${root}/a/b`))).toEqual(['keep.log']);
  });

  test.each(['tmp', 'tmp/download', 'node_modules/pkg'])(
    'lists %s alone, as its repository ignores it',
    async (folder) => {
      const root = initialized({ '.gitignore': '/tmp/\n*.js', [`${folder}/a.js`]: '' });
      expect(await listed(`${root}/${folder}`)).toMatchObject({
        gitCommit: null,
        files: [{ path: 'a.js' }],
        warnings: [{}],
      });
    },
  );

  unlessRoot('names a folder that it may not open', async () => {
    const root = initialized(emptyFiles('sub/locked/a'));
    fs.chmodSync(`${root}/sub/locked`, 0);
    const listings = [await listed(root), await listed(`${root}/sub`)];
    fs.chmodSync(`${root}/sub/locked`, 0o700);
    expect(listings.map(gapsOf)).toEqual([['sub/locked: unreadable'], ['locked: unreadable']]);
  });

  onLinux('escapes names that are not UTF-8, so that each can be read again', async () => {
    const root = initialized({});
    const names = {
      'caf\\x5CxE9': 'caf\\xE9',
      'caf\\xE9': 'caf\xE9',
      café: 'caf\xC3\xA9',
      'é\\\\xFF😀': '\xC3\xA9\\\xFF\xF0\x9F\x98\x80',
    };
    for (const [shown, bytes] of Object.entries(names))
      fs.writeFileSync(
        Buffer.concat([Buffer.from(`${root}/`), Buffer.from(bytes, 'latin1')]),
        shown,
      );
    const fileSet = createFileSet(await listed(root));
    const { files } = await fileSet.open(await fileSet.select(['**']), {
      probeName: 'p',
      codeDigest: '',
      rememberParses: false,
      checkDeadline: jest.fn(),
    });
    expect(files.list()).toEqual(Object.keys(names));
    for (const path of files.list())
      expect(await files.text(path)).toEqual({ ok: true, value: path });
  });
});

test('the walk equals git ls-files --others on any tree and any rules', async () => {
  const joined = (part: fc.Arbitrary<string>, minLength: number) =>
    fc.array(part, { minLength, maxLength: 3 }).map((parts) => parts.join('/'));
  const folder = joined(fc.constantFrom('a', 'b', 'a.d'), 0);
  const inFolder = (name: fc.Arbitrary<string>) =>
    fc.tuple(folder, name).map((parts) => `./${parts.join('/')}`);
  const segment = fc.constantFrom(
    'a',
    'b',
    '*',
    '**',
    '?',
    '*.js',
    'a*',
    '[a-x]',
    '[!a]*',
    'x',
    'x ',
    'x\\ ',
    '\\#c',
    '#c',
    '.*',
  );
  const rule = fc
    .tuple(
      fc.constantFrom('', '', '!'),
      fc.constantFrom('', '', '/'),
      fc.oneof(segment, joined(segment, 1)),
      fc.constantFrom('', '', '/'),
    )
    .map((parts) => parts.join(''));
  const rules = fc
    .tuple(fc.array(rule, { maxLength: 4 }), fc.constantFrom('\n', '\r\n'))
    .map(([lines, end]) => lines.map((line) => line + end).join(''));
  const files = fc.array(inFolder(fc.constantFrom('x', 'x ', 'y.js', 'ab', '#c', '.h')), {
    minLength: 8,
    maxLength: 20,
  });
  const gitFolder = `${initialized({})}/.git`;
  await fc.assert(
    fc.asyncProperty(
      files,
      rules,
      fc.dictionary(inFolder(fc.constant('.gitignore')), rules, { maxKeys: 3 }),
      async (paths, top, nested) => {
        const root = makeFolder({ ...emptyFiles(...paths), '.gitignore': top, ...nested });
        const others = git(
          root,
          `--git-dir=${gitFolder}`,
          '--work-tree=.',
          'ls-files',
          '-z',
          '--others',
          '--exclude-per-directory=.gitignore',
        );
        expect(pathsOf(await listWorkTree(root, { git: NO_REPOSITORY }))).toEqual(
          others.split('\0').slice(0, -1),
        );
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});
