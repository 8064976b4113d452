import { makeFolder, makeRepository, readTree, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { cli } from './fake-host';

const FILES = {
  'package.json':
    '{ "name": "shop", "scripts": { "test": "jest" }, "devDependencies": { "jest": "30.0.0" } }',
  CODEOWNERS: '* @all\n',
  'a.js': 'export const tea = 1;\n',
  'a.test.js': "import './a.js';\n",
};

test.each([
  ['show', /^\S+ \(4 files[^]*javascript/, 'probes'],
  ['show dependencies', /jest +30.0.0/, 'facts'],
  ['why jest', /^jest@30.0.0: dev, direct \(package.json:1\)/, 'versions'],
  ['owners a.js', /^a.js +@all +\* \(CODEOWNERS:1\)\n$/, 'files'],
  ['where tea', /^a.js:1 /, 'exports'],
  ['file a.js', /Imported by \(1\)\n {2}a.test.js:1/, 'importers'],
  [
    'impact a.js',
    /likeliest first\n {2}a.test.js .*\n\nCommands\n {2}npx jest .* a.test.js/,
    'tests',
  ],
  ['impact a.js --format paths', /^a.test.js\n$/, 'tests'],
  ['brief --tokens 300', /^# `shop`/, 'markdown'],
])('%s answers in text and in JSON, and leaves the repository alone', async (line, text, key) => {
  const root = makeFolder(FILES);
  const argv = [...line.split(' '), '-C', root, '--out', makeFolder()];
  expect(await cli(argv)).toMatchObject({ status: 0, stdout: expect.stringMatching(text) });
  expect(JSON.parse((await cli([...argv, '--json'])).stdout)).toMatchObject({
    format_version: 1,
    [key]: expect.anything(),
  });
  expect(readTree(root)).toEqual(FILES);
});

test('an answer is never stale, publishes nothing, and takes an absolute path', async () => {
  const root = makeRepository(FILES);
  const ask = async () => (await cli(['owners', join(root, 'a.js'), '-C', root])).stdout;
  expect(await ask()).toContain('@all');
  writeFiles(root, { CODEOWNERS: '* @new\n' });
  expect(await ask()).toContain('@new');
  expect(fs.readdirSync(join(root, '.codegenie'))).toEqual(['cache']);
});

test.each([
  ['show dependecies', 'did you mean "dependencies"?'],
  ['impact a.js --format csv', 'use text or paths'],
  ['brief --tokens lots', 'a whole number'],
])('%s is refused with a hint', async (line, hint) => {
  expect(await cli([...line.split(' '), '-C', makeFolder(FILES)])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(hint),
  });
});

test('impact --since takes in a deleted file and an untracked one, and the new test comes first', async () => {
  const root = makeRepository({ ...FILES, 'idle.test.js': '' });
  fs.rmSync(join(root, 'a.js'));
  writeFiles(root, { 'new.test.js': '' });
  expect((await cli(['impact', '--since', 'HEAD', '--format', 'paths', '-C', root])).stdout).toBe(
    'new.test.js\na.test.js\n',
  );
});

test('a name with terminal escapes is spelled out', async () => {
  const { stdout } = await cli(['owners', '.', '-C', makeFolder({ 'a\u001B[2J\nb': '' })]);
  expect(stdout).toMatch(/^a\\u001b\[2J\\u000ab +no owner.*\n\nthis folder has no CODEOWNERS.*\n$/);
  const json = (await cli(['owners', '.', '--json', '-C', makeFolder({ 'a\u009B': '' })])).stdout;
  expect([json.includes('\u009B'), JSON.parse(json).files[0].file]).toEqual([false, 'a\u009B']);
});

test('brief maintains its block, keeps the rest and the mode, and --check exits 7 when it is out of date', async () => {
  const root = makeRepository({ ...FILES, 'AGENTS.md': '# Ours\n' });
  const document = join(root, 'AGENTS.md');
  fs.chmodSync(document, 0o664);
  const status = async (...flags) => (await cli(['brief', '-C', root, ...flags])).status;
  expect([await status('--check'), fs.readFileSync(document, 'utf8')]).toEqual([7, '# Ours\n']);
  expect([await status('--write', 'AGENTS.md'), await status('--check')]).toEqual([0, 0]);
  expect([fs.readFileSync(document, 'utf8'), fs.statSync(document).mode & 0o777]).toEqual([
    expect.stringMatching(/^# Ours\n\n<!-- codegenie:begin/),
    0o664,
  ]);
  writeFiles(root, {
    CODEOWNERS: '* @new\n',
    'half.md': '<!-- codegenie:begin -->\n',
    'latin.md': Buffer.from([0xe9]),
  });
  fs.symlinkSync('AGENTS.md', join(root, 'link.md'));
  expect(await status('--write', 'AGENTS.md', '--check')).toBe(7);
  expect([
    await status('--write', 'half.md'),
    await status('--write', 'latin.md'),
    await status('--write', 'link.md'),
  ]).toEqual([1, 1, 5]);
});

test('diff compares a commit with the work tree, or with another', async () => {
  const root = makeRepository(FILES);
  writeFiles(root, { CODEOWNERS: '* @new\n' });
  const ask = async (...argv) => (await cli(['diff', ...argv, '-C', root])).stdout;
  expect(await ask('HEAD')).toMatch(/~ \* +@all → @new +CODEOWNERS:1/);
  expect(await ask('HEAD', '--format', 'markdown')).toContain(
    '| changed | `*` | `@all` → `@new` |',
  );
  expect(await ask('HEAD', 'HEAD')).toBe('No facts changed.\n');
});

test('mcp answers every request of a client that then closes at once, and prints nothing else', async () => {
  const calls = {
    brief: {},
    file: { path: 'a.js' },
    impact: {},
    where: { symbol: 'tea' },
    why: { package: 'jest' },
    owners: { files: ['.'], offset: 9 },
    diff: { from: 'nope' },
    show: { probe: 'docs' },
  };
  const requests = Object.entries(calls).map(
    ([name, input]) =>
      `${JSON.stringify({ jsonrpc: '2.0', id: name, method: 'tools/call', params: { name, arguments: input } })}\n`,
  );
  const { status, stdout } = await cli(['mcp', '-C', makeRepository(FILES)], {
    typed: Buffer.from(requests.join('')),
  });
  const replies = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([status, replies.map(({ id }) => id)]).toEqual([0, Object.keys(calls)]);
  expect(replies.filter(({ result }) => result.isError).map(({ id }) => id)).toEqual(['diff']);
});

test('an answer keeps its cache where it is told to, or nowhere', async () => {
  const root = makeFolder(FILES);
  const cache = join(makeFolder(), 'cache');
  for (const flags of [['--no-cache'], ['--cache-dir', cache]]) {
    expect(await cli(['where', 'tea', '-C', root, ...flags])).toMatchObject({ status: 0 });
    expect(readTree(root)).toEqual(FILES);
  }
  expect(fs.existsSync(join(cache, 'index.jsonl'))).toBe(true);
});
