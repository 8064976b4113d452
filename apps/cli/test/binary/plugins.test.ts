import { makeFolder, makeRepository, readTree, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { APP, codegenie, read, SOURCES, YAML } from './codegenie';

function api(probes: Record<string, string>, prelude = '') {
  const list = Object.entries(probes).map(
    ([name, rest]) => `defineProbe({ name: '${name}', schema: z.looseObject({}), ${rest} })`,
  );
  return `import fs from 'node:fs';\n${prelude}\nexport default ({ defineProbe, z }) => ({ probes: [${list.join()}] });`;
}

function plugin(name: string, source: string, manifest = '') {
  return {
    [`${name}/plugin.yaml`]: `name: ${name}\nversion: 1\n${manifest}`,
    [`${name}/api.mjs`]: source,
  };
}

async function setUp(
  pluginFiles: Record<string, string>,
  sources: Record<string, string> = SOURCES,
) {
  const plugins = makeFolder(pluginFiles);
  const root = makeRepository(sources);
  const lock = () => codegenie(['plugins', 'lock', '--plugins', plugins]);
  await lock();
  const gather = (...flags: string[]) =>
    codegenie(['gather', root, '--plugins', plugins, ...flags]);
  const newestRecord = () =>
    JSON.parse(Object.values(readTree(join(root, '.codegenie/context/runs'))).at(-1));
  return {
    plugins,
    root,
    lock,
    gather,
    newestRecord,
    probes: () => parse(read(root, YAML)).probes,
  };
}

test('the manual’s example goes from nothing to a fact', async () => {
  const manual = read(APP, '../../docs/plugins.md');
  const block = (language, nth = 0) =>
    [...manual.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))][nth][1];
  const HOME = makeFolder();
  const cwd = makeRepository({ 'src/cart.js': "let a;\nif (isEnabled('one-click')) a = 1;\n" });
  const type = async (lines) => {
    for (const line of lines.trim().split('\n'))
      expect(await codegenie(line.split(' ').slice(1), { cwd, env: { HOME } })).toMatchObject({
        status: 0,
      });
  };
  await type(block('sh'));
  writeFiles(HOME, { '.codegenie/plugins/feature-flags/api.mjs': block('js') });
  await type(block('sh', 1));
  expect(parse(read(cwd, YAML)).probes).toMatchObject(parse(block('yaml')));
});

test('a new plugin works as written, from the folder in the user’s config', async () => {
  const HOME = makeFolder({ '.codegenie/config.yaml': 'plugins: ~/mine' });
  const cwd = makeRepository({ 'a.py': '# TODO\n' });
  for (const line of ['plugins new todos', 'plugins lock', 'gather'])
    await codegenie(line.split(' '), { cwd, env: { HOME } });
  expect(fs.existsSync(join(HOME, 'mine/PLUGINS.lock'))).toBe(true);
  expect(parse(read(cwd, YAML)).probes.todos.todos).toEqual([{ file: 'a.py', line: 1 }]);
});

test('a repository cannot cause a plugin to load', async () => {
  const { plugins, root } = await setUp(plugin('a', api({ a: 'run: () => ({})' })));
  fs.cpSync(plugins, join(root, '.codegenie/plugins'), { recursive: true });
  await codegenie(['gather'], { cwd: root });
  expect(parse(read(root, YAML)).probes.a).toBeUndefined();
  writeFiles(root, { '.codegenie/config.yaml': `plugins: ${plugins}` });
  expect(await codegenie(['gather', root])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('CONFIG_USER_ONLY'),
  });
});

test('each way of going wrong fails that probe alone', async () => {
  const failing = {
    spins: ['PROBE_TIMEOUT', 'timeoutSeconds: 2, run() { while (true) {} }'],
    exits: ['PLUGIN_EXITED', 'run() { process.exit(0); }'],
    hoards: [
      'PLUGIN_OUT_OF_MEMORY',
      'run() { const all = []; for (;;) all.push(new Array(1e6).fill(0.5)); }',
    ],
    leaks: ['SECRET_FIELD', "run: () => ({ db: { password: 'plum-otter' } })"],
    floods: [
      'RAW_BUDGET_EXCEEDED',
      "resourceBudget: { rawArtifactMb: 0.01 }, run: () => ({ text: 'x'.repeat(20000) })",
    ],
    pries: ['INPUT_NOT_DECLARED', "run: (repo, { files }) => files.text('a.js')"],
    strays: ['INVALID_OUTPUT', "schema: z.object({ n: z.number() }), run: () => ({ n: 'one' })"],
  };
  const definitions = Object.fromEntries(
    Object.entries(failing).map(([name, [, definition]]) => [name, definition]),
  );
  const { gather, probes, root } = await setUp(
    plugin('a', api({ ...definitions, fine: "run: (repo) => ({ at: repo.root + '/a.js' })" })),
  );
  expect((await gather()).status).toBe(0);
  for (const [name, [code]] of Object.entries(failing))
    expect(probes()[name].errors).toMatchObject([{ code }]);
  expect(probes().index_health.probes).toContainEqual(
    expect.objectContaining({ name: 'exits', confidence: 'low' }),
  );
  expect(probes().fine).toMatchObject({ confidence: 'high', at: 'a.js' });
  expect(JSON.stringify(readTree(join(root, '.codegenie')))).not.toContain('plum-otter');
  expect((await gather('--probe', 'exits', '--skip', 'language_detection')).status).toBe(2);
});

test('a warm gather verifies but starts no process, and the digest is in the key and the record', async () => {
  const marker = join(makeFolder(), 'imported');
  const source = (value) =>
    api(
      { a: `run: () => ({ value: ${value} })` },
      `fs.writeFileSync(${JSON.stringify(marker)}, '');`,
    );
  const { gather, lock, plugins, probes, newestRecord, root } = await setUp(plugin('a', source(1)));
  expect(fs.existsSync(marker)).toBe(false);
  await gather();
  fs.rmSync(marker);
  await gather();
  writeFiles(root, { 'b.js': 'more();\n' });
  await gather();
  expect(newestRecord().probes).toContainEqual(
    expect.objectContaining({ name: 'a', cache_hit: true }),
  );
  writeFiles(plugins, { 'a/api.mjs': source(2) });
  expect(await gather()).toMatchObject({
    status: 4,
    stderr: expect.stringMatching(/IntegrityMismatch.*\nhint: /),
  });
  expect([fs.existsSync(marker), probes().a.value]).toEqual([false, 1]);
  await lock();
  await gather();
  expect(probes().a.value).toBe(2);
  expect(newestRecord().plugins).toEqual(JSON.parse(read(plugins, 'PLUGINS.lock')));
  expect(
    (await codegenie(['audit', 'verify', root, '--replay', '--plugins', plugins])).status,
  ).toBe(0);
  expect((await codegenie(['audit', 'verify', root, '--replay'])).stderr).toContain(
    'give the same --plugins',
  );
});

test('the repository’s languages and the task choose between plugins', async () => {
  const scoped = (name, scope, probe = 'lint') =>
    plugin(name, api({ [probe]: `run: () => ({ by: '${name}' })` }), `scope: ${scope}`);
  const { gather, probes, root, newestRecord } = await setUp(
    {
      ...scoped('py', '{ languages: [python] }'),
      ...scoped('rb', '{ languages: [ruby] }'),
      ...scoped('port', '{ tasks: [port] }', 'plan'),
    },
    { 'a.py': 'n = 1\n' },
  );
  await gather();
  expect([probes().lint.by, probes().plan]).toEqual(['py', undefined]);
  expect(newestRecord().probes).toContainEqual(
    expect.objectContaining({ name: 'plan', exit_status: 'skipped' }),
  );
  fs.renameSync(join(root, 'a.py'), join(root, 'a.rb'));
  await gather('--task', 'port');
  expect([probes().lint.by, probes().plan.by]).toEqual(['rb', 'port']);
  writeFiles(root, { 'b.py': 'n = 1\n' });
  expect(await gather()).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('NameCollision'),
  });
});

test('a plugins folder that was named must exist', async () => {
  const missing = join(makeFolder(), 'typo');
  for (const command of [
    ['gather', makeFolder()],
    ['plugins', 'verify'],
  ]) {
    expect(await codegenie([...command, '--plugins', missing])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no plugins folder'),
    });
  }
});
