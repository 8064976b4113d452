import { git, makeFolder, makeRepository, readTree, writeFiles } from '@codegenie/testing';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { changesSince, collect, gather, verify } from '../src';

const FILES = {
  '.codegenie/config.yaml': 'exclude: [skipped.py]\n',
  'skipped.py': 'n = 1\n',
  'requirements.txt': '-r lists/base.cfg\n',
  'lists/base.cfg': 'tea==1.0\n',
  'src/a b.js': "import './é.js';\n",
  'src/é.js': '',
  'big.sql': 'select 1;\n'.repeat(40_000),
};

const options = () => ({ home: makeFolder(), out: makeFolder(), generatedAt: new Date(0) });

async function artifactOf(path, more = {}) {
  const { artifactPath } = await gather(path, { ...options(), ...more });
  return Object.entries(readTree(join(artifactPath, '..'))).filter(
    ([name]) => !name.startsWith('runs'),
  );
}

function repository() {
  const root = makeRepository(FILES);
  fs.symlinkSync('src', join(root, 'link'));
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'link');
  git(root, 'tag', 'v1');
  return root;
}

test('a commit gives the bytes that its clean checkout gave, whatever is on disk now, and also when bare', async () => {
  const root = repository();
  const whole = await artifactOf(root);
  const part = await artifactOf(join(root, 'src'));
  writeFiles(root, {
    '.codegenie/config.yaml': 'broken: [',
    'lists/base.cfg': '',
    'src/new.rb': 'puts 1\n',
  });
  const bare = makeFolder();
  const before = readTree(root);
  git(bare, 'clone', '-q', '--bare', root, '.');
  expect(await artifactOf(root, { ref: 'v1' })).toEqual(whole);
  expect(await artifactOf(join(root, 'src'), { ref: 'v1' })).toEqual(part);
  expect(await artifactOf(bare, { ref: 'v1' })).toEqual(whole);
  expect(readTree(root)).toEqual(before);
  await expect(gather(bare, options())).rejects.toMatchObject({
    hint: expect.stringContaining('--ref'),
  });
});

test('one cache serves commits and the work tree, and a replay reads the same commit', async () => {
  const root = repository();
  const place = options();
  await gather(root, { ...place, ref: 'HEAD' });
  const { executions } = await collect(root, place);
  expect(new Set(Object.values(executions).map(({ kind }) => kind))).toEqual(
    new Set(['cache_hit']),
  );
  writeFiles(root, { 'lists/base.cfg': 'tea==2.0\n' });
  git(root, 'commit', '-qam', 'bump');
  expect(await verify(root, { ...place, replay: true })).toMatchObject({
    replayed: true,
    mismatches: [],
  });
  const versionAt = async (ref) =>
    (await collect(root, { ...place, ref })).outputs.dependencies.rawArtifacts.packages[0].version;
  expect([await versionAt('HEAD'), await versionAt('v1')]).toEqual(['2.0', '1.0']);
});

test.each([
  [{ ref: 'v2' }, 'did you mean "v1"?'],
  [{ ref: '--output=x' }, 'name a branch'],
  [{ ref: 'v1', out: undefined }, '--out'],
])('%j is refused', async (more, hint) => {
  await expect(gather(repository(), { ...options(), ...more })).rejects.toMatchObject({
    exitCode: 1,
    hint: expect.stringContaining(hint),
  });
});

test('changes are counted from the merge base, deleted and untracked files included, and run nothing', async () => {
  const root = repository();
  const marker = join(makeFolder(), 'ran');
  git(root, 'checkout', '-qb', 'other');
  writeFiles(root, { 'theirs.js': '' });
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'theirs');
  git(root, 'checkout', '-q', 'v1');
  git(root, 'rm', '-q', 'big.sql');
  git(root, 'commit', '-qm', 'ours');
  writeFiles(root, { 'src/é.js': ';', '.gitattributes': '* filter=x diff=x\n' });
  for (const key of ['filter.x.clean', 'filter.x.smudge', 'diff.x.textconv', 'core.fsmonitor'])
    git(root, 'config', key, `touch ${marker}`);
  expect(await changesSince(root, 'other', options())).toEqual({
    base: git(root, 'rev-parse', 'v1').trim(),
    changed: ['.gitattributes', 'big.sql', 'src/é.js'],
  });
  expect(fs.existsSync(marker)).toBe(false);
  await expect(changesSince(makeFolder(), 'main', options())).rejects.toMatchObject({
    code: 'GIT_FAILED',
  });
});

test.each([
  ['a.bat text eol=crlf', 'false'],
  ['* text=auto eol=crlf', 'false'],
  ['', 'true'],
  ['a.bat ident', 'false'],
  ['a.bat working-tree-encoding=UTF-16LE-BOM eol=crlf', 'false'],
])(
  'with the attributes "%s" and autocrlf %s, only a real edit is a change',
  async (attributes, autocrlf) => {
    const root = makeRepository({ 'a.bat': 'echo $Id$ é\n' });
    writeFiles(root, { '.git/info/attributes': attributes });
    git(root, 'config', 'core.autocrlf', autocrlf);
    fs.rmSync(join(root, 'a.bat'));
    git(root, 'checkout', '-q', '.');
    const changed = async () => (await changesSince(root, 'HEAD', options())).changed;
    expect(fs.readFileSync(join(root, 'a.bat'), 'utf8')).not.toBe('echo $Id$ é\n');
    expect(await changed()).toEqual([]);
    fs.appendFileSync(join(root, 'a.bat'), 'xx');
    expect(await changed()).toEqual(['a.bat']);
  },
);

test('new line ends are a change where git converts none, and an LFS file is known by its pointer', async () => {
  const oid = createHash('sha256').update('picture').digest('hex');
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize 7\n`;
  const root = makeRepository({ 'a.txt': 'a\n', 'a.png': pointer, 'b.png': pointer });
  writeFiles(root, {
    '.git/info/attributes': '*.png filter=lfs\n*.txt -text',
    'a.txt': 'a\r\n',
    'a.png': 'picture',
    'b.png': 'another',
  });
  expect((await changesSince(root, 'HEAD', options())).changed).toEqual(['a.txt', 'b.png']);
});
