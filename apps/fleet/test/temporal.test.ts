import { makeFolder } from '@codegenie/testing';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import { makeSandbox, manifest } from './sandbox';

const SDK = 'packages/fleet/fleet-temporal/sdk';
const COMMANDS = [['gather', '--engine', 'temporal'], ['worker']];

/** A sandbox whose binding only notes its calls. tools/system runs the real one. */
function withBinding() {
  const box = makeSandbox();
  box.addRemote('acme/api', manifest());
  box.list('acme/api');
  box.env.CODEGENIE_CLONE = makeFolder({
    [`${SDK}/index.js`]: 'module.exports = { protocol: 1 };',
    [`${SDK}/node_modules/@temporalio/worker/index.js`]: '',
  });
  const sdk = Object.assign(jest.requireActual<object>(join(box.env.CODEGENIE_CLONE, SDK)), {
    connect: jest.fn().mockRejectedValue(new Error('refused')),
    openWorker: jest.fn().mockResolvedValue({ run: (until: Promise<void>) => until }),
  });
  return { box, sdk };
}

test.each(COMMANDS.map((argv) => ({ argv })))(
  '$argv says how to get the engine',
  async ({ argv }) => {
    const box = makeSandbox();
    const clone = (box.env.CODEGENIE_CLONE = makeFolder({ [`${SDK}/index.js`]: '' }));
    expect(await box.fleet(...argv)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(
        `not installed\nhint: run "npm run setup:temporal" in ${clone}\n`,
      ),
    });
    box.env.CODEGENIE_CLONE = makeFolder();
    expect((await box.fleet(...argv)).stderr).toContain('in a clone of codegenie, and set');
  },
);

test("the bundle neither holds nor asks for Temporal's SDK", () => {
  const read = (path: string) => readFileSync(join(__dirname, '..', path), 'utf8');
  expect(read('dist/metafile-esm.json')).toContain('fleet-temporal/src/engine.ts');
  for (const file of ['dist/metafile-esm.json', 'package.json', '../../package-lock.json'])
    expect(read(file)).not.toContain('@temporalio');
});

test.each([
  ['--engine spark', 'no engine "spark"'],
  ['--task-queue q', '--task-queue means nothing to the local engine'],
  ['--engine temporal --address http://127.0.0.1:1', 'not a host and a port'],
  ['--engine temporal --api-key-env UNSET', 'is not set'],
  ['--engine temporal --page-size 0', '--page-size is "0"'],
])('gather %s is refused', async (flags, message) => {
  expect(await withBinding().box.fleet('gather', ...flags.split(' '))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});

test('an API key is read from the environment, and turns TLS on', async () => {
  const { box, sdk } = withBinding();
  box.env.KEY = 'sesame';
  const flags = ['--address', '127.0.0.1:1', '--namespace', 'ours', '--api-key-env', 'KEY'];
  expect((await box.fleet(...COMMANDS[0], ...flags)).stderr).toContain('ENGINE_UNAVAILABLE');
  expect(sdk.connect.mock.calls[0][0]).toEqual({
    address: '127.0.0.1:1',
    namespace: 'ours',
    taskQueue: 'codegenie-fleet',
    tls: true,
    apiKey: 'sesame',
  });
});

test('a worker runs until a signal, and leaves the next one to end the process', async () => {
  const { box, sdk } = withBinding();
  const ended = box.fleet('worker', '--concurrency', '2', '--task-queue', 'q');
  while (sdk.openWorker.mock.calls.length === 0) await tick();
  expect(sdk.openWorker.mock.calls[0]).toMatchObject([
    { taskQueue: 'q', tls: false },
    { slots: 8 },
  ]);
  const listeners = process.listenerCount('SIGINT');
  process.emit('SIGTERM', 'SIGTERM');
  expect(process.listenerCount('SIGINT')).toBe(listeners - 1);
  expect(await ended).toMatchObject({ status: 0, stderr: expect.stringContaining('stopping') });
});
