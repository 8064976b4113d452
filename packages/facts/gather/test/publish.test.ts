import { git, makeFolder, readTree, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { artifactOf, project, recordsIn, SOURCES } from './project';

const LONG_AGO = new Date('2001-02-03T04:05:06Z');

test('writes the YAML, a raw file for each probe and a record, and leaves git clean', async () => {
  const { root, context, run } = project();
  const report = await run({ runId: 'first', client: { version: '1.2.3', commit: null } });
  const files = artifactOf(report);
  const raw = Object.keys(report.envelope.probes).map((name) => `raw/${name}.json`);
  expect(Object.keys(files)).toEqual([
    '.gitignore',
    ...raw,
    'repo-context.yaml',
    'schema-version.txt',
  ]);
  expect(parse(files['repo-context.yaml'])).toEqual(report.envelope);
  expect(JSON.parse(files['raw/language_detection.json'])).toMatchObject({
    confidence: 'high',
    warnings: [],
    errors: [],
    languages: [{ name: 'go' }, { name: 'typescript' }],
  });
  expect(recordsIn(context)).toMatchObject([
    { run_id: 'first', cli_version: '1.2.3', sequence: 1 },
  ]);
  expect(git(root, 'status', '--porcelain')).toBe('');
  expect(JSON.stringify(readTree(context))).not.toContain(root);
});

test('the same files give the same bytes in another folder', async () => {
  const gathered = async () => artifactOf(await project().run({ generatedAt: LONG_AGO }));
  expect(await gathered()).toEqual(await gathered());
});

test('generated_at is kept until a fact changes, or the caller fixes another', async () => {
  const { root, run } = project();
  const time = async (options = {}) => (await run(options)).envelope.generated_at;
  const kept = await time({ generatedAt: LONG_AGO });
  expect([kept, await time(), await time({ cache: false })]).toEqual(
    Array(3).fill('2001-02-03T04:05:06Z'),
  );
  writeFiles(root, { 'b.rs': '\n' });
  expect(await time()).not.toBe(kept);
  expect(await time({ generatedAt: new Date(0) })).toBe('1970-01-01T00:00:00Z');
});

test.each([true, false])('an unchanged run (cache: %s) only adds its record', async (cache) => {
  const { context, run } = project();
  const names = Object.keys(artifactOf(await run()));
  const stamps = () =>
    names.map((name) => fs.statSync(join(context, name))).map(({ ino, ctimeMs }) => [ino, ctimeMs]);
  const before = stamps();
  await run({ cache });
  expect(stamps()).toEqual(before);
  expect(recordsIn(context)).toHaveLength(2);
});

test.each([
  'repo-context.yaml',
  'raw/language_detection.json',
  'schema-version.txt',
  'raw/stale.json',
  'repo-context.yaml.invalid',
  '.publishing',
])('a cached run undoes a write to %s', async (name) => {
  const { context, run } = project();
  const before = artifactOf(await run({ generatedAt: LONG_AGO }));
  writeFiles(context, { [name]: 'edited' });
  expect(artifactOf(await run({ generatedAt: LONG_AGO }))).toEqual(before);
});

test('out leaves the repository untouched, and cacheDir moves the cache alone', async () => {
  const { root, run } = project();
  const out = join(makeFolder(), 'new/out');
  const cacheDir = makeFolder();
  const before = readTree(root);
  await run({ out });
  expect([fs.readdirSync(out), readTree(root)]).toEqual([['cache', 'context'], before]);
  await run({ cacheDir });
  expect(fs.readdirSync(join(root, '.codegenie'))).toEqual(['context']);
  expect(fs.readdirSync(cacheDir)).toContain('index.jsonl');
});

test("file_mode comes from the user's config, and retain_runs applies on every gather", async () => {
  const { home, context, run } = project({
    ...SOURCES,
    '.codegenie/config.yaml': 'retain_runs: 2\n',
  });
  writeFiles(home, { '.codegenie/config.yaml': 'file_mode: "0644"\n' });
  await run();
  await run();
  const { artifactPath } = await run();
  expect([artifactPath, context].map((path) => fs.statSync(path).mode & 0o777)).toEqual([
    0o644, 0o755,
  ]);
  expect(recordsIn(context)).toMatchObject([{ sequence: 2 }, { sequence: 3 }]);
});

test('a link out of the repository and a damaged tool cache are logged, and harmless', async () => {
  const { root, home, run, events } = project();
  fs.symlinkSync(join(makeFolder({ 'x.rs': '\n' }), 'x.rs'), join(root, 'x.rs'));
  writeFiles(home, { '.codegenie/.tool-cache.json': '{' });
  expect((await run()).envelope.probes.language_detection?.languages).toHaveLength(2);
  expect(events).toEqual(expect.arrayContaining(['probe.symlink.escaped', 'tool_cache.invalid']));
});

test('a record that cannot be written is an error', async () => {
  const { context, run, events } = project();
  writeFiles(context, { runs: 'a file in the way' });
  await expect(run()).rejects.toMatchObject({ code: 'AUDIT_WRITE_FAILED', exitCode: 1 });
  expect(events).toContain('audit.write.failed');
});

test.each(['.codegenie', '.codegenie/context', '.codegenie/cache', '.codegenie/context/raw'])(
  'nothing is written through a link at %s',
  async (name) => {
    const { root, run } = project();
    const target = makeFolder();
    fs.mkdirSync(join(root, name, '..'), { recursive: true });
    fs.symlinkSync(target, join(root, name));
    await expect(run()).rejects.toMatchObject({ code: 'OUTPUT_IS_LINK' });
    expect(fs.readdirSync(target)).toEqual([]);
  },
);

test('refuses a run id that is a path, and a cache folder that holds other things', async () => {
  const { root, context, run } = project();
  for (const options of [{ runId: '../x' }, { cacheDir: root }, { cacheDir: context }])
    await expect(run(options)).rejects.toMatchObject({ code: 'BAD_USAGE' });
  await expect(run({ cacheDir: join(root, 'src') })).rejects.toMatchObject({
    code: 'OUTPUT_NOT_OURS',
  });
});
