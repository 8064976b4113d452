import { openCache } from '@codegenie/cache-store';
import { identityDigest } from '@codegenie/hashing';
import { makeFolder, makeRepository, readTree, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { eventsOf } from '../fake-host';
import { codegenie, read, SOURCES, YAML } from './codegenie';

const ONE_PROBE = ['--probe', 'language_detection'];

/** Gathers, then replaces the cached output with one that no probe could have produced. */
async function withForgedCache(changes: object) {
  const root = makeRepository(SOURCES);
  await codegenie(['gather', root, ...ONE_PROBE]);
  const [record] = Object.values(readTree(join(root, '.codegenie/context/runs')));
  const key = JSON.parse(record).probes[0].cache_key;
  const cache = openCache(join(root, '.codegenie/cache'));
  // A cache in the repository binds each key to its own token.
  const bound = identityDigest([cache.folder.read('.origin/token'), key]);
  const entry = cache.get(bound)?.entry;
  if (!entry) throw new Error('nothing was cached');
  await cache.put(bound, { ...entry, output: { ...entry.output, ...changes } });
  cache.folder.remove('memos');
  return { root, lastGood: read(root, YAML) };
}

test.each(['--help', 'gather --help'])(
  '0: "%s" lists every exit code and gives examples',
  async (line) => {
    const { status, stdout } = await codegenie(line.split(' '));
    expect(status).toBe(0);
    expect(stdout.split('Exit codes')[1]?.match(/(?<=^\W*)\d\b/gm)).toEqual('01234567'.split(''));
    expect(stdout).toMatch(/Examples[^]*codegenie gather/);
  },
);

test('1: a run record that cannot be written', async () => {
  const root = makeFolder({ '.codegenie/context/runs': 'a file in the way' });
  expect(await codegenie(['gather', root])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('error AUDIT_WRITE_FAILED'),
  });
});

test('2: every probe times out, which shows in the summary, the YAML and the record', async () => {
  const root = makeRepository(SOURCES);
  const preload = 'let now = 0; process.uptime = () => (now += 1000);';
  const { status, stdout, stderr } = await codegenie(['gather', root, ...ONE_PROBE], { preload });
  expect(status).toBe(2);
  expect(stdout).toContain('language_detection failed');
  expect(eventsOf(stderr)).toContain('probe.timeout');
  expect(read(root, YAML)).toContain('code: PROBE_TIMEOUT');
  expect(Object.values(readTree(join(root, '.codegenie/context/runs')))).toEqual([
    expect.stringContaining('"exit_status": "timeout"'),
  ]);
});

test('3: an envelope that fails its schema is set aside, and --no-cache gets past it', async () => {
  const { root, lastGood } = await withForgedCache({ confidence: 'certain' });
  expect(await codegenie(['gather', root, ...ONE_PROBE])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('at /probes/language_detection/confidence'),
  });
  expect(read(root, YAML)).toBe(lastGood);
  expect(read(root, `${YAML}.invalid`)).toContain('confidence: certain');
  expect((await codegenie(['gather', root, '--no-cache'])).status).toBe(0);
  expect(fs.existsSync(join(root, `${YAML}.invalid`))).toBe(false);
});

test('4: an edited artifact', async () => {
  const root = makeRepository(SOURCES);
  await codegenie(['gather', root]);
  writeFiles(root, { [YAML]: `${read(root, YAML)}\n` });
  expect(await codegenie(['audit', 'verify', root])).toMatchObject({
    status: 4,
    stdout: expect.stringContaining('context/repo-context.yaml has changed'),
  });
});

test('5: an output path that is a link', async () => {
  const root = makeRepository(SOURCES);
  const target = makeFolder({ mine: 'untouched' });
  fs.mkdirSync(join(root, '.codegenie/context'), { recursive: true });
  fs.symlinkSync(join(target, 'mine'), join(root, YAML));
  expect((await codegenie(['gather', root])).status).toBe(5);
  expect(readTree(target)).toEqual({ mine: 'untouched' });
});

test('6: a secret-shaped field that reaches the writer is neither written nor shown', async () => {
  const { root } = await withForgedCache({ rawArtifacts: { db: { password: 'hunter2' } } });
  const before = readTree(join(root, '.codegenie/context'));
  const { status, stdout, stderr } = await codegenie(['gather', root, ...ONE_PROBE]);
  expect(status).toBe(6);
  expect(stdout + stderr).not.toContain('hunter2');
  expect(readTree(join(root, '.codegenie/context'))).toEqual(before);
});

test('7: --strict with a file that is too large to read', async () => {
  const root = makeFolder({ ...SOURCES, 'huge.js': '' });
  fs.truncateSync(join(root, 'huge.js'), 65 * 2 ** 20);
  expect((await codegenie(['gather', root])).status).toBe(0);
  expect(await codegenie(['gather', root, '--strict'])).toMatchObject({
    status: 7,
    stdout: expect.stringContaining('huge.js'),
  });
});
