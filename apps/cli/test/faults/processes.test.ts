import {
  faultRounds,
  isRunning,
  makeFolder,
  makeRepository,
  until,
  writeFiles,
} from '@codegenie/testing';
import type { ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { codegenie, read, SOURCES, YAML } from '../binary/codegenie';
import { leftoversIn } from './inject';

const CROWDS = Math.ceil(faultRounds(1) / 20);

jest.setTimeout(60_000 + CROWDS * 60_000);

/** A locked plugin that notes its process id and spins for a minute. */
async function spinningPlugin() {
  const root = makeRepository(SOURCES);
  const notes = makeFolder();
  const env = { HOME: makeFolder(), TMPDIR: makeFolder() };
  writeFiles(join(env.HOME, '.codegenie/plugins/spins'), {
    'plugin.yaml': 'name: spins\nversion: 1\n',
    'api.mjs': `import fs from 'node:fs';
      function run() {
        fs.writeFileSync(${JSON.stringify(join(notes, 'pid'))}, String(process.pid));
        for (const end = Date.now() + 60_000; Date.now() < end; );
      }
      export default ({ defineProbe, z }) => ({
        probes: [defineProbe({ name: 'spins', schema: z.object({}), run })],
      });`,
  });
  writeFiles(notes, { pid: '' });
  await codegenie(['plugins', 'lock'], { env });
  const pid = () => Number(read(notes, 'pid'));
  const send = (signal: NodeJS.Signals) => (child: ChildProcess) =>
    until(pid).then(() => child.kill(signal));
  return { root, env, pid, send, gather: ['gather', root, '--probe', 'spins'] };
}

test('on huge input a signal kills at once, and the next gather finds nothing in its way', async () => {
  const { root, env, pid, send, gather } = await spinningPlugin();
  writeFiles(root, { 'huge.bin': Buffer.alloc(9 * 2 ** 20) });
  let child;
  await codegenie(gather, { env, meanwhile: (started) => send('SIGTERM')((child = started)) });
  expect(child.signalCode).toBe('SIGTERM');
  await until(() => !isRunning(pid()));
  expect((await codegenie(['gather', root, '--skip', 'spins'], { env })).status).toBe(0);
  expect(leftoversIn(root, env.HOME)).toEqual([]);
});

test('Ctrl-C while a plugin spins leaves no process, lock or temporary file', async () => {
  const { root, env, pid, send, gather } = await spinningPlugin();
  expect((await codegenie(gather, { env, meanwhile: send('SIGINT') })).status).toBe(130);
  await until(() => !isRunning(pid()), 20);
  expect(isRunning(pid())).toBe(false);
  expect(leftoversIn(root, env.HOME, env.TMPDIR)).toEqual([]);
  expect(fs.existsSync(join(root, YAML))).toBe(false);
});

test('a spinning plugin ends when codegenie is killed', async () => {
  const { env, pid, send, gather } = await spinningPlugin();
  expect((await codegenie(gather, { env, meanwhile: send('SIGKILL') })).status).toBe(null);
  await until(() => !isRunning(pid()), 20);
  expect(isRunning(pid())).toBe(false);
});

test('eight gathers and a gc at once, while files change, leave nothing stale or broken', async () => {
  const root = makeRepository({ ...SOURCES, '.codegenie/config.yaml': 'cache_ttl_hours: 0\n' });
  const env = { HOME: makeFolder() };
  const gather = ['gather', root, '--probe', 'language_detection'];
  const commands = [...Array.from({ length: 8 }, () => gather), ['cache', 'gc', root]];
  let edits = 0;
  function edit() {
    edits += 1;
    writeFiles(root, { 'a.js': `run(${edits});\n`, [`${edits % 7}.py`]: '\n'.repeat(edits) });
    fs.rmSync(join(root, `${(edits + 3) % 7}.py`), { force: true });
  }
  for (let crowd = 0; crowd < CROWDS; crowd += 1) {
    const editor = setInterval(edit, 40);
    const results = await Promise.all(commands.map((argv) => codegenie(argv, { env }))).finally(
      () => clearInterval(editor),
    );
    expect(results.filter(({ status }) => status !== 0)).toEqual([]);
    expect(leftoversIn(root, env.HOME)).toEqual([]);
    expect(await codegenie(['audit', 'verify', root], { env })).toMatchObject({ status: 0 });
    await codegenie(gather, { env });
    const { stdout } = await codegenie(['audit', 'verify', root, '--replay', '--json'], { env });
    expect(JSON.parse(stdout)).toMatchObject({ ok: true, replayed: true });
  }
});
