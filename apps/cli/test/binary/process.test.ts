import { makeFolder, makeRepository, readTree, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { logOf } from '../fake-host';
import { APP, codegenie, read, SOURCES } from './codegenie';

test('two gathers at once, with a gc beside them, all succeed and then verify', async () => {
  const root = makeRepository({ ...SOURCES, '.codegenie/config.yaml': 'cache_ttl_hours: 0\n' });
  const commands = [['gather'], ['gather'], ['cache', 'gc']];
  for (const round of [1, 2, 3]) {
    writeFiles(root, { [`${round}.py`]: '\n' });
    const results = await Promise.all(commands.map((argv) => codegenie([...argv, root])));
    expect(results).toMatchObject(commands.map(() => ({ status: 0 })));
  }
  const { stdout } = await codegenie(['audit', 'verify', root, '--replay', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, records: 6, replayed: true });
});

test('a gather that is killed while publishing is "interrupted" until the next one', async () => {
  const root = makeRepository(SOURCES);
  const preload = `const fs = require('node:fs'), rename = fs.renameSync;
    fs.renameSync = (from, to) => to.endsWith('.yaml') ? process.kill(process.pid, 'SIGKILL') : rename(from, to);`;
  expect((await codegenie(['gather', root], { preload })).status).toBeNull();
  expect(await codegenie(['audit', 'verify', root])).toMatchObject({
    status: 4,
    stdout: expect.stringContaining('interrupted'),
  });
  await codegenie(['gather', root]);
  expect((await codegenie(['audit', 'verify', root])).status).toBe(0);
  expect(Object.keys(readTree(root)).filter((name) => /\.tmp|\.lock\//.test(name))).toEqual([]);
});

test('verify writes nothing in the repository, even with --replay', async () => {
  const root = makeRepository(SOURCES);
  await codegenie(['gather', root]);
  const stamps = () =>
    ['.', ...fs.readdirSync(root, { recursive: true, encoding: 'utf8' })].map((name) => [
      name,
      fs.lstatSync(join(root, name)).ctimeMs,
    ]);
  const before = stamps();
  expect((await codegenie(['audit', 'verify', root, '--replay'])).status).toBe(0);
  expect(stamps()).toEqual(before);
});

test('a warm run loads no chunk that holds probe, answer, zod or YAML code, nor does help', async () => {
  const root = makeRepository({ ...SOURCES, '.codegenie/config.yaml': 'retain_runs: 5\n' });
  const { outputs } = JSON.parse(read(APP, 'dist/metafile-esm.json'));
  const heavy = {
    probe: /\/probes\/src\/.*\/run\.ts$/,
    answer: /packages\/answers\/(?!answers\/src\/(?:catalog|needs)|report\/src\/needs)/,
    zod: /node_modules\/zod\//,
    yaml: /node_modules\/yaml\//,
  };
  async function heavyCodeLoaded(argv = ['gather', root]) {
    const list = join(makeFolder(), 'loaded');
    const preload = `const fs = require('node:fs'), { readFileSync } = fs, files = [];
      fs.readFileSync = (file, ...rest) => (files.push(file), readFileSync(file, ...rest));
      process.on('exit', () => fs.writeFileSync(${JSON.stringify(list)}, files.join('\\n')));`;
    await codegenie(argv, { preload });
    const sources = read(list, '')
      .split('\n')
      .flatMap((chunk) => Object.keys(outputs[relative(APP, chunk)]?.inputs ?? {}));
    return Object.entries(heavy).flatMap(([name, pattern]) =>
      sources.some((path) => pattern.test(path)) ? [name] : [],
    );
  }
  expect(await heavyCodeLoaded()).toEqual(['probe', 'zod', 'yaml']);
  expect(await heavyCodeLoaded()).toEqual([]);
  for (const argv of [['--help'], ['--version'], ['why', '--help']])
    expect(await heavyCodeLoaded(argv)).toEqual([]);
  expect(await heavyCodeLoaded(['owners', '.', '-C', root])).toContain('answer');
});

test("log lines are JSON with the record's run_id, and neither they nor the record show the home", async () => {
  const HOME = makeFolder({ 'repo/a.js': '\n', 'repo/.codegenie/cache': 'a file in the way' });
  const { stderr } = await codegenie(['gather', join(HOME, 'repo'), '--verbose'], {
    env: { HOME },
  });
  const [record] = Object.values(readTree(join(HOME, 'repo/.codegenie/context/runs')));
  expect(new Set(logOf(stderr).map((line) => line.run_id))).toEqual(
    new Set([JSON.parse(record).run_id]),
  );
  expect(stderr).toContain('~/repo/.codegenie/cache');
  expect(stderr + record).not.toContain(HOME);
  expect(stderr).not.toContain('hostname');
});
