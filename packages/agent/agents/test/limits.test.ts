import { openPrograms } from '@codegenie/exec-allowlist';
import { EventEmitter, once } from 'node:events';
import { runPool } from '../src';
import { describeEnding, supervise } from '../src/supervise';

const start = (script: string) => openPrograms({ sh: '' }, process.env).start('sh', ['-c', script]);
const turn = () => new Promise(setImmediate);

test.each([
  ['exit 3', 'failed', 'exited with 3'],
  ['kill -SEGV $$', 'failed', 'was ended by SIGSEGV'],
  ['sleep 100 & wait', 'timed_out', 'timed out after 1 s'],
])('%s has %s', async (script, outcome, reason) => {
  expect(
    await supervise(start(script), '', { timeoutSeconds: outcome === 'failed' ? 50 : 1 }),
  ).toMatchObject({ outcome, reason });
});

test('a program that ignores SIGTERM is killed', async () => {
  const child = start('trap "echo term" TERM; echo ready; while :; do sleep 0.05; done');
  const controller = new AbortController();
  const finished = supervise(child, '', {
    timeoutSeconds: 50,
    signal: controller.signal,
    graceMs: 1000,
  });
  await once(child.stdout, 'data');
  controller.abort();
  expect([await finished, await child.ended]).toMatchObject([
    { outcome: 'interrupted', stdout: 'ready\nterm\n' },
    { signal: 'SIGKILL' },
  ]);
});

test('only the end of a flood is kept', async () => {
  const { stdout } = await supervise(start('yes | head -c 9000000; echo end'), '', {
    timeoutSeconds: 50,
  });
  expect([stdout.length < 3e6, stdout.endsWith('end\n')]).toEqual([true, true]);
});

function pooled() {
  const interrupts = new EventEmitter();
  const running = new Map();
  const clock = { now: 0 };
  const options = { concurrency: 2, interrupts, onInterrupt() {}, now: () => clock.now };
  const results = runPool(
    [0, 1, 2, 3],
    options,
    (item, signal) => new Promise((end, fail) => running.set(item, { end, fail, signal })),
  );
  return { interrupts, running, clock, results };
}

test('results keep their order; one Ctrl-C starts nothing new, and a second soon after stops the rest', async () => {
  const { interrupts, running, clock, results } = pooled();
  expect(running.size).toBe(2);
  running.get(1).end('b');
  await turn();
  const abortedAt = (now: number) => (
    (clock.now = now),
    interrupts.emit('SIGINT'),
    running.get(0).signal.aborted
  );
  expect(abortedAt(0)).toBe(false);
  running.get(2).end('c');
  await turn();
  expect([abortedAt(11_000), abortedAt(12_000)]).toEqual([false, true]);
  running.get(0).end('a');
  expect([await results, interrupts.listenerCount('SIGINT')]).toEqual([
    ['a', 'b', 'c', undefined],
    0,
  ]);
});

test('an error stops the others before it is thrown', async () => {
  const { running, results } = pooled();
  running.get(1).signal.addEventListener('abort', running.get(1).end);
  running.get(0).fail(new Error('gone'));
  await expect(results).rejects.toThrow('gone');
  expect(running.size).toBe(2);
});

test.each([
  [`'${process.execPath}' -e 'throw new TypeError("no such thing")'`, 'TypeError: no such thing'],
  [
    `printf 'npm error %s\\n' 'code EUSAGE' '' 'It needs a lockfile' 'A complete log' >&2; false`,
    'npm error It needs a lockfile',
  ],
])('the failure of %s is told by its cause', async (script, cause) => {
  const finished = await supervise(start(script), '', { timeoutSeconds: 60 });
  expect(describeEnding(finished)).toBe(`exited with 1: ${cause}`);
});
