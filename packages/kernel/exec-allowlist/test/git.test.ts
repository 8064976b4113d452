import { git, makeFolder, makeRepository, readTree, writeFiles } from '@codegenie/testing';
import * as fs from 'node:fs';
import { findGit } from '../src';

const original = process.env;
beforeEach(() => {
  process.env = { ...original, HOME: makeFolder() };
});

function writeScript(path: string, body: string) {
  fs.writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

async function askAll(root: string) {
  const found = await findGit(root);
  const results = await Promise.all([
    found.query('tracked'),
    found.query('untracked'),
    found.query('head'),
  ]);
  return results.map(({ exitCode, stdout }) => (exitCode === 0 ? stdout.toString() : exitCode));
}

test("answers for the scanned folder, whatever the user's settings and variables", async () => {
  const root = makeRepository({ top: '', 'sub/a': '' });
  writeFiles(root, { 'sub/new': '', 'sub/node_modules/x': '', 'sub/.codegenie/x': '' });
  process.env.HOME = makeFolder({ '.config/git/ignore': 'new' });
  process.env.GIT_DIR = `${makeRepository()}/.git`;
  const head = git(root, 'rev-parse', 'HEAD');
  git(root, 'config', 'core.worktree', makeFolder({ elsewhere: '' }));
  expect(await askAll(`${root}/sub`)).toEqual([
    expect.stringMatching(/^H 100644 \w+ 0\ta\0$/),
    'new\0',
    head,
  ]);
});

test('does not let an outer repository answer for a broken inner one', async () => {
  const root = makeRepository();
  writeFiles(root, { 'inner/.git/junk': '' });
  expect(await askAll(`${root}/inner`)).toEqual([128, 128, 128]);
});

test.each(['folder', 'link'])(
  "passes over the repository's own git, reached through a %s on PATH",
  async (way) => {
    const root = makeRepository({ 'sub/a': '' });
    const outside = makeFolder();
    fs.symlinkSync(writeScript(`${root}/git`, 'echo git version planted'), `${outside}/git`);
    process.env.PATH = `${way === 'folder' ? root : outside}:${original.PATH}`;
    expect((await findGit(`${root}/sub`)).version).toMatch(/^\d+\.\d+/);
  },
);

test('has no version without git, and no work tree without .git', async () => {
  process.env.PATH = makeFolder();
  expect(await findGit(makeFolder())).toMatchObject({ version: undefined, workTree: undefined });
});

describe("a repository's own config", () => {
  function plant(setting: string) {
    const root = makeRepository({ a: 'one', '.gitattributes': '* filter=x diff=x' });
    const tools = makeFolder();
    const program = writeScript(`${tools}/post-index-change`, `: > '${tools}/ran'`);
    writeFiles(root, { a: 'two', untracked: '' });
    git(root, 'config', setting, setting === 'core.hooksPath' ? tools : program);
    return { root, hasRun: () => fs.existsSync(`${tools}/ran`) };
  }

  test.each([
    ['core.fsmonitor', ['ls-files']],
    ['core.hooksPath', ['add', 'untracked']],
    ['filter.x.clean', ['diff']],
    ['diff.external', ['diff']],
    ['diff.x.textconv', ['diff']],
  ])('cannot run %s, though it does under plain git %j', async (setting, control) => {
    const { root, hasRun } = plant(setting);
    const before = readTree(root);
    expect(await askAll(root)).toEqual([
      expect.stringContaining('\ta\0'),
      'untracked\0',
      expect.any(String),
    ]);
    expect([hasRun(), readTree(root)]).toEqual([false, before]);
    git(root, ...control);
    expect(hasRun()).toBe(true);
  });

  // git starts a pager only on a terminal, so the control can show no more than that it is chosen.
  test('cannot run a pager', async () => {
    const { root, hasRun } = plant('core.pager');
    git(root, 'config', 'pager.ls-files', 'true');
    await askAll(root);
    expect(hasRun()).toBe(false);
    expect(git(root, 'var', 'GIT_PAGER')).toContain('post-index-change');
  });
});

describe('the tool cache', () => {
  function setUp(home: Record<string, string> = {}) {
    const bin = makeFolder({ calls: '' });
    const root = makeFolder();
    const file = `${makeFolder(home)}/.codegenie/tools.json`;
    const install = (version: string) =>
      writeScript(`${bin}/git`, `printf x >> '${bin}/calls'; echo git version ${version}`);
    const onInvalid = jest.fn();
    install('1.0');
    process.env.PATH = bin;
    const ask = async (refresh = false) => {
      const { version } = await findGit(root, { file, refresh, onInvalid });
      return {
        version,
        calls: readTree(bin).calls.length,
        complaints: onInvalid.mock.calls.length,
      };
    };
    return { ask, install };
  }

  test('asks again only on refresh, or when the program has changed', async () => {
    const { ask, install } = setUp();
    await ask();
    expect(await ask()).toEqual({ version: '1.0', calls: 1, complaints: 0 });
    expect(await ask(true)).toMatchObject({ calls: 2 });
    install('2.0.1');
    expect(await ask()).toMatchObject({ version: '2.0.1', calls: 3 });
  });

  test.each([
    '',
    '{"format_',
    'null',
    '{"format_version":2,"tools":{}}',
    '{"format_version":1,"tools":7}',
  ])('reports %j once and repairs it', async (text) => {
    const { ask } = setUp({ '.codegenie/tools.json': text });
    await ask();
    expect(await ask()).toEqual({ version: '1.0', calls: 1, complaints: 1 });
  });

  test.each(['.codegenie', '.codegenie/tools.json/inside'])(
    'is harmless when %s keeps it from being written',
    async (name) => {
      const { ask } = setUp({ [name]: '' });
      await ask();
      expect(await ask()).toMatchObject({ version: '1.0', calls: 2 });
    },
  );
});
