import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { asOrdinaryUser, codegenie, read, SOURCES, YAML } from './codegenie';

const ONE_PROBE = ['--probe', 'language_detection'];

function refusal(code: string, message: string = '', hint: string = '') {
  const stderr = expect.stringMatching(
    new RegExp(`^error ${code}: .*${message}.*\nhint: .*${hint}.*\n$`),
  );
  return { status: 1, stdout: '', stderr };
}

describe('one line and a hint, and the last good artifact stays, for', () => {
  const root = makeRepository(SOURCES);
  const config = '.codegenie/config.yaml';
  beforeAll(() => codegenie(['gather', root]));

  test.each([
    ['a missing path', 'absent', '', refusal('PATH_NOT_FOUND')],
    ['a file in place of a folder', 'a.js', '', refusal('PATH_NOT_A_FOLDER')],
    ['config that is not YAML', '.', 'exclude: [', refusal('CONFIG_BAD_SYNTAX', config)],
    ['a bad value', '.', 'retain_runs: many', refusal('CONFIG_BAD_VALUE', `${config}:1`)],
    [
      'an unknown key',
      '.',
      '\ncache_ttl_hour: 1',
      refusal('CONFIG_UNKNOWN_KEY', `${config}:2`, 'cache_ttl_hours'),
    ],
  ])('%s', async (_, path, text, expected) => {
    const lastGood = read(root, YAML);
    writeFiles(root, { [config]: text, 'new.py': '\n' });
    expect(await codegenie(['gather', path], { cwd: root })).toEqual(expected);
    expect(read(root, YAML)).toBe(lastGood);
  });
});

test.each([false, true])(
  'a read-only repository (gathered before: %s) suggests --out, which works',
  async (before) => {
    const root = makeRepository(SOURCES);
    const out = makeFolder();
    if (before) await codegenie(['gather', root]);
    const lastGood = () => fs.existsSync(join(root, YAML)) && read(root, YAML);
    const artifact = lastGood();
    const user = asOrdinaryUser(root, out);
    execFileSync('chmod', ['-R', 'a-w', root]);
    const refused = await codegenie(['gather', root], user);
    const elsewhere = await codegenie(['gather', root, '--out', out, ...ONE_PROBE], user);
    execFileSync('chmod', ['-R', 'u+w', root]);
    expect(refused).toEqual(refusal('OUTPUT_NOT_WRITABLE', '', '--out'));
    expect([elsewhere.status, lastGood()]).toEqual([0, artifact]);
  },
);

test('an unreadable file costs one warning, and a home that cannot be written costs nothing', async () => {
  const root = makeRepository({ ...SOURCES, 'locked.js': 'run();\n' });
  const HOME = makeFolder();
  fs.chmodSync(join(root, 'locked.js'), 0);
  fs.chmodSync(HOME, 0o500);
  const user = { ...asOrdinaryUser(root, HOME), env: { HOME } };
  const { status, stdout } = await codegenie(['gather', root, '--json', ...ONE_PROBE], user);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).probes.language_detection).toMatchObject({
    confidence: 'medium',
    warnings: [{ code: 'FILE_UNREADABLE', file: 'locked.js' }],
  });
});

test('an empty folder gathers', async () => {
  expect((await codegenie(['gather', makeFolder()])).status).toBe(0);
});

test.each([
  ['a folder without git', () => undefined, undefined],
  ['a repository without commits', (root: string) => git(root, 'init', '-q'), undefined],
  ['a repository, with no git on PATH', (root: string) => git(root, 'init', '-q'), { PATH: '' }],
])('a FIFO, a link loop and a folder named x.js gather in %s', async (_, prepare, env) => {
  const root = makeFolder({ ...SOURCES, 'x.js/b.py': 'run()\n' });
  prepare(root);
  execFileSync('mkfifo', [join(root, 'pipe.js')]);
  for (const [link, target] of Object.entries({
    'one.js': 'two.js',
    'two.js': 'one.js',
    self: '.',
  }))
    fs.symlinkSync(target, join(root, link));
  const { status, stdout } = await codegenie(['gather', root, '--json'], { env });
  expect(status).toBe(0);
  const { repo, probes } = JSON.parse(stdout);
  expect(repo.git_commit).toBeNull();
  expect(probes.language_detection.language_stack.counts).toEqual({ javascript: 1, python: 1 });
});
