import { git, makeFolder, makeRepository, readTree, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { cli } from './fake-host';

const LONG_CALL = `brew(${'1 + '.repeat(30)}1);`;
const FILES = {
  CODEOWNERS: `* ${Array.from({ length: 12 }, (_, index) => `@org/team-${index}`).join(' ')}\n`,
  'docs/b.py': '',
  'a.js': `export function brew() {\n  ${LONG_CALL}\n}\n`,
};
const root = makeRepository(FILES);

describe('--quiet', () => {
  test.each([false, true])(
    'leaves stderr empty and keeps the result (terminal: %p)',
    async (isTTY) => {
      const folder = makeRepository({ '.gitignore': '', 'a.js': '' });
      expect(await cli(['gather', folder, '-q'], { isTTY })).toEqual({
        status: 0,
        stdout: expect.stringContaining('javascript'),
        stderr: '',
      });
    },
  );

  test('keeps an error, and does not go with --verbose', async () => {
    expect((await cli(['file', 'b.js', '--quiet', '-C', root])).stderr).toMatch(/^error NOT_FOUND/);
    expect((await cli(['gather', root, '--quiet', '--verbose'])).stderr).toContain('contradict');
  });
});

describe('with --json, an error is JSON too', () => {
  test.each([
    [['gather', join(root, 'nope')], 'PATH_NOT_FOUND'],
    [['gather', '--nope'], 'BAD_USAGE'],
    [['gathr'], 'BAD_USAGE'],
    [['file', 'b.js', '-C', root], 'NOT_FOUND'],
  ])('%j', async (argv, code) => {
    const plain = await cli(argv);
    const { status, stdout, stderr } = await cli([...argv, '--json']);
    const { format_version: version, error } = JSON.parse(stdout);
    expect([version, error.code]).toEqual([1, code]);
    expect(stderr).toBe(`error ${code}: ${error.message}\nhint: ${error.hint}\n`);
    expect(plain).toEqual({ status, stdout: '', stderr });
  });

  test('beside the gaps of what is not known', async () => {
    const folder = makeFolder({ 'package.json': '{ "dependencies": { "a": "1" } }' });
    const { status, stdout } = await cli(['why', 'left-pad', '--json', '--strict', '-C', folder]);
    expect(status).toBe(7);
    expect(JSON.parse(stdout)).toMatchObject({
      error: { code: 'NOT_FOUND' },
      gaps: [{ kind: 'no_lock' }],
    });
  });
});

describe('show', () => {
  const show = async (subject: string) => (await cli(['show', subject, '-C', root])).stdout;

  test('takes a folder, here or elsewhere, and leaves no cache in a plain one', async () => {
    expect(await show('.')).toMatch(/^\S+ \(3 files/);
    expect(await show('./docs')).toMatch(/^docs \(1 file/);
    expect(readTree(join(root, 'docs'))).toEqual({ 'b.py': '' });
    expect(await show(makeRepository({ 'main.go': '' }))).toMatch(/languages +go/);
  });

  test('gives no commands for a member of a workspace, which it would get wrong', async () => {
    const workspace = makeRepository({
      'package.json': '{ "workspaces": ["web"] }',
      'yarn.lock': '# yarn lockfile v1\n',
      'web/package.json': '{ "dependencies": { "tea": "1" } }',
      'api/Cargo.toml': '[package]\nname = "api"\n',
    });
    const { stdout } = await cli(['show', 'web', '-C', workspace]);
    expect(stdout).toContain('codegenie brief --for');
    expect(stdout).not.toMatch(/npm install|-C /);
    expect((await cli(['show', 'api', '-C', workspace])).stdout).toContain('cargo build');
  });

  test('takes a file, and a probe before a folder of its name', async () => {
    expect(await show('a.js')).toBe((await cli(['file', 'a.js', '-C', root])).stdout);
    expect(JSON.parse((await cli(['show', 'docs', '--json', '-C', root])).stdout).probe).toBe(
      'docs',
    );
  });

  test('refuses a path that is missing, or a link out of the repository', async () => {
    const folder = makeFolder();
    fs.symlinkSync(root, join(folder, 'link'));
    expect((await cli(['show', 'src/no', '-C', folder])).stderr).toContain('src/no does not exist');
    expect((await cli(['show', 'link', '-C', folder])).stderr).toContain('there is no file "link"');
  });
});

test('diff takes ranges as git does', async () => {
  const folder = makeRepository({ CODEOWNERS: '* @base\n' });
  git(folder, 'tag', 'base');
  for (const branch of ['left', 'right', 'third']) {
    git(folder, 'checkout', '-q', '-b', branch, 'base');
    writeFiles(folder, { CODEOWNERS: `* @${branch}\n` });
    git(folder, 'commit', '-q', '-a', '-m', `${branch}...`);
  }
  const diff = async (...argv: string[]) => {
    const { stdout, stderr } = await cli(['diff', ...argv, '-C', folder]);
    return /@\w+ → @\w+/.exec(stdout)?.[0] ?? stderr;
  };
  expect(await diff('left..right')).toBe('@left → @right');
  expect(await diff('left...right')).toBe('@base → @right');
  expect(await diff('left...')).toBe('@base → @third');
  expect(await diff('..left')).toBe('@third → @left');
  expect(await diff('left^{/left...}..right')).toBe('@left → @right');
  expect(await diff('left...rigth')).toContain('did you mean "right"?');
  expect(await diff('left..right', 'third')).toContain('names both ends');
});

describe('on a narrow terminal', () => {
  const narrow = { isTTY: true, columns: 50, env: { NO_COLOR: '1' } };

  test('a table fits, and has every word that a pipe gets on one line', async () => {
    const argv = ['owners', 'a.js', '-C', root];
    const piped = (await cli(argv)).stdout;
    const { stdout } = await cli(argv, narrow);
    expect(piped.split('\n')).toHaveLength(2);
    expect(stdout.split('\n').filter((line) => line.length > 50)).toEqual([]);
    expect(stdout.split(/\s+/).sort()).toEqual(piped.split(/\s+/).sort());
  });

  test.each(['where brew --source', 'refs brew', 'context brew'])(
    '%s keeps a line of code whole',
    async (line) => {
      expect((await cli([...line.split(' '), '-C', root], narrow)).stdout).toContain(LONG_CALL);
    },
  );
});

test('completion offers the probes', async () => {
  expect((await cli(['completion', 'bash'])).stdout).toMatch(
    /'gather:--probe'\) words='.*code_map.* symbols\b/,
  );
});
