// The second thread's side runs in this one, at the far end of a channel. The CLI's tests start a real thread.
import { writeFiles } from '@codegenie/testing';
import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import oxc from 'oxc-parser';
import { serveProbe } from '../src/thread';
import { artifactOf, moveClock, probesRun, project } from './project';

jest.mock('oxc-parser', () => ({ parseSync: jest.fn(jest.requireActual('oxc-parser').parseSync) }));

const FILES = {
  'tsconfig.json': '{ "extends": "./base.settings" }',
  'base.settings': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  'src/a.ts': "import '@/b';\n",
  'src/b.ts': 'export const b = 1;\n',
  // Too long to be kept in memory, so each side reads it from the disk.
  'src/long.py': `import os\n${'# filler\n'.repeat(60_000)}`,
  ...Object.fromEntries(
    Array.from({ length: 200 }, (_, n) => [`py/m${n}.py`, `import m${n + 1}\n`]),
  ),
};

/** `meddle` hears each of the thread's messages first, and can end it. */
function threadThat(meddle: (message, end: () => void) => void = () => undefined) {
  const state = { hasEnded: false };
  async function startThread() {
    const { port1, port2 } = new MessageChannel();
    const thread = new EventEmitter();
    function terminate() {
      if (!state.hasEnded) setImmediate(() => thread.emit('exit', 1));
      state.hasEnded = true;
      port1.close();
    }
    port1.on('message', (message) => {
      meddle(message, terminate);
      if (!state.hasEnded) thread.emit('message', message);
    });
    void serveProbe(port2);
    return Object.assign(thread, { terminate, postMessage: port1.postMessage.bind(port1) });
  }
  return Object.assign(state, { startThread });
}

const parse = jest.mocked(oxc.parseSync);

test.each([true, false])('the thread gives the same bytes (cache: %s)', async (cache) => {
  const { run, events } = project(FILES);
  const thread = threadThat();
  const artifact = artifactOf(await run({ startThread: thread.startThread, cache }));
  expect(events).toContain('thread.used');
  expect(thread.hasEnded).toBe(true);
  expect(artifact['raw/code_map.json']).toContain('"target":"src/b.ts"');
  expect(artifact).toEqual(artifactOf(await run({ cache: false })));
});

test('what the thread did is remembered, and so is each file that it followed', async () => {
  const { root, run } = project(FILES);
  moveClock(5000);
  await run(threadThat());
  const startThread = jest.fn(async () => undefined);
  parse.mockClear();
  writeFiles(root, { 'base.settings': '{}' });
  const report = await run({ startThread });
  expect(probesRun(report)).toContain('code_map');
  expect(startThread.mock.calls).toEqual([[0]]);
  expect(parse).not.toHaveBeenCalled();
  expect(artifactOf(report)['raw/code_map.json']).not.toContain('"target":"src/b.ts"');
});

test("the thread takes up an earlier run's steps", async () => {
  const { root, run, events } = project(FILES);
  await run();
  parse.mockClear();
  writeFiles(root, { 'src/b.ts': "import './a';\n" });
  const artifact = artifactOf(await run(threadThat()));
  expect(events).toContain('thread.used');
  expect(parse).toHaveBeenCalledTimes(1);
  expect(artifact).toEqual(artifactOf(await run({ cache: false })));
});

test('a thread that the cache leaves nothing to do is ended', async () => {
  const { context, run, events } = project(FILES);
  await run();
  rmSync(context, { recursive: true });
  const thread = threadThat();
  expect(probesRun(await run(thread))).toEqual([]);
  expect(events).not.toContain('thread.used');
  expect(thread.hasEnded).toBe(true);
});

test.each(['read', 'write', 'attempt'])(
  'if the thread dies before its %s, the probe runs here',
  async (last) => {
    const { run, events } = project(FILES);
    const artifact = artifactOf(await run(threadThat(({ kind }, end) => kind === last && end())));
    expect(events).toContain('thread.unused');
    expect(artifact).toEqual(artifactOf(await run({ cache: false })));
  },
);

test('a file that changes once it is fingerprinted is mapped as it then is', async () => {
  const { root, run, events } = project(FILES);
  const edit = () => writeFiles(root, { 'src/long.py': 'import sys\n' });
  const artifact = artifactOf(await run(threadThat(({ kind }) => kind === 'read' && edit())));
  expect(events).toContain('thread.unused');
  expect(artifact).toEqual(artifactOf(await run({ cache: false })));
});

test.each([
  ['its inputs', (attempt) => (attempt.inputsDigest = 'other')],
  ['a followed file', (attempt) => (attempt.reads.followed = [['base.settings', 'other']])],
])('an attempt that saw %s otherwise is not used', async (_, alter) => {
  const { run, events } = project(FILES);
  await run(threadThat((message) => message.kind === 'attempt' && alter(message)));
  expect(events).toContain('thread.unused');
});

test('cancelling ends the thread', async () => {
  const controller = new AbortController();
  const thread = threadThat(
    ({ kind }) => kind === 'write' && controller.abort(new Error('enough')),
  );
  await expect(project(FILES).run({ ...thread, signal: controller.signal })).rejects.toThrow(
    'enough',
  );
  expect(thread.hasEnded).toBe(true);
});

test('a thread that cannot start is done without', async () => {
  const startThread = () => Promise.reject(new Error('no threads'));
  const { executions } = await project(FILES).run({ startThread });
  expect(executions.code_map).toMatchObject({ status: 'ok' });
});

test('no thread is asked for with one probe at a time, or for a commit', async () => {
  const startThread = jest.fn();
  const single = project({ ...FILES, '.codegenie/config.yaml': 'max_concurrent_probes: 1\n' });
  await single.run({ startThread });
  const { run, home } = project(FILES);
  await run({ startThread, ref: 'HEAD', out: join(home, 'out') });
  expect(startThread).not.toHaveBeenCalled();
});
