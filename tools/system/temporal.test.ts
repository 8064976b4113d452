import { makeFolder, writeFiles } from '@codegenie/testing';
import type { ChildProcess } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { HOST, makeSandbox, manifest } from '../../apps/fleet/test/sandbox';
import { ROOT } from '../checks/test/workspace';
import { MINUTES, run } from './installing';
import { freePorts, startTemporal, untilSettled } from './temporal-server';

jest.setTimeout(5 * MINUTES);

let server: Awaited<ReturnType<typeof startTemporal>>;
const children: ChildProcess[] = [];
let queues = 0;

beforeAll(async () => void (server = await startTemporal()));
afterEach(() => children.splice(0).forEach((child) => child.kill('SIGKILL')));
afterAll(() => server?.stop());

/** A fleet with a task queue of its own. A worker's fetch of `slowpoke` waits until `release`. */
function makeFleet(...names: string[]) {
  const box = makeSandbox();
  const queue = `queue-${++queues}`;
  for (const name of names) box.addRemote(`acme/${name}`, manifest({ [`of-${name}`]: '1.0.0' }));
  box.list(...names.map((name) => `acme/${name}`));
  const [store, gate, holders] = ['shared', 'gate', 'holders'].map((name) => join(box.home, name));
  const wait = `echo $PPID >>'${holders}'; while [ -e '${gate}' ]; do sleep 0.05; done`;
  const git = `case "$*" in *fetch*slowpoke.git*) ${wait};; esac\nPATH='${box.env.PATH}' exec git "$@"`;
  writeFiles(box.home, { gate: '', holders: '', 'bin/git': `#!/bin/sh\n${git}\n` });
  chmodSync(join(box.home, 'bin/git'), 0o755);
  box.env.PATH = `${box.home}/bin:${box.env.PATH}`;

  function start(command: string[], flags: string[]) {
    const defaults = { '--address': server.address, '--task-queue': queue, '--store': store };
    const rest = Object.entries(defaults).filter(([flag]) => !flags.includes(flag));
    const started = { ...box.start(...command, ...rest.flat(), ...flags), output: '' };
    started.child.stderr.on('data', (chunk) => (started.output += chunk));
    children.push(started.child);
    return started;
  }
  const startWorker = (...flags: string[]) => start(['worker', '--concurrency', '1'], flags);
  const runs = () => server.ask('workflow', 'list', '--query', `TaskQueue="${queue}"`);
  const statuses = () => runs().map(({ status }) => status.split('STATUS_')[1]);
  return {
    box,
    store,
    runs,
    startWorker,
    gather: (...flags: string[]) => start(['gather', '--engine', 'temporal', '--json'], flags),
    async worker(...flags: string[]) {
      const worker = startWorker(...flags);
      await untilSettled(() => /taking jobs|^error/m.test(worker.output));
      return worker;
    },
    /** The id of the process that is held up in `slowpoke`. */
    async holder() {
      await untilSettled(() => readFileSync(holders, 'utf8').endsWith('\n'));
      return Number(readFileSync(holders, 'utf8').split('\n')[0]);
    },
    release: () => rmSync(gate),
    /** The server lists a change a moment after it happens. */
    async endedRuns() {
      await untilSettled(() => statuses().length > 0 && !statuses().includes('RUNNING'));
      return statuses().sort();
    },
  };
}

function historyOf({ execution: { workflowId, runId } }) {
  const history = server.ask('workflow', 'show', '--workflow-id', workflowId, '--run-id', runId);
  return JSON.stringify(history, (key, value) =>
    key === 'data' && typeof value === 'string' ? Buffer.from(value, 'base64').toString() : value,
  );
}

function inventoryIn(store: string) {
  const files = readdirSync(join(store, 'repos')).map((key) =>
    join(store, 'repos', key, 'inventory.jsonl'),
  );
  return files
    .filter((file) => existsSync(file))
    .map((file) => readFileSync(file, 'utf8').replace(/"gathered_at":"[^"]*"/, ''));
}

test('the binding agrees with the types of the SDK', () => {
  expect(run(ROOT, ['npx', 'tsc', '-p', 'packages/fleet/fleet-temporal/sdk/jsconfig.json'])).toBe(
    '',
  );
});

test("with one of two workers killed midway, the inventory equals the local engine's", async () => {
  const names = ['alder', 'birch', 'cedar', 'slowpoke', 'elm-tree', 'fir-tree', 'ginkgo'];
  const fleet = makeFleet(...names);
  fleet.box.addRemote('acme/broken', { '.codegenie/config.yaml': 'no_such_setting: 1\n' });
  fleet.box.list(...[...names, 'broken', 'absent'].map((name) => `acme/${name}`));
  const workers = await Promise.all([fleet.worker(), fleet.worker()]);
  const gather = fleet.gather('--page-size', '3');
  const holder = await fleet.holder();
  const [victim] = workers.filter(({ child }) => child.pid === holder);
  await untilSettled(() =>
    readFileSync(join(fleet.store, 'progress.txt'), 'utf8').includes('alder'),
  );
  victim.child.kill('SIGKILL');
  await victim.ended;
  fleet.release();
  const remote = JSON.parse((await gather.ended).stdout);
  const local = JSON.parse((await fleet.box.fleet('gather', '--json')).stdout);

  // Not their statuses: a job that the victim did but never reported is unchanged the second time.
  const digestsOf = ({ repositories }) =>
    repositories.map(({ name, commit, digest }) => [name, commit, digest]);
  expect(remote.headline).toMatch(/^gathered 7 of 9 .*; 1 failed; 1 skipped$/);
  expect(digestsOf(remote)).toEqual(digestsOf(local));
  expect(remote.errors[0].message).toContain('no_such_setting');
  expect(inventoryIn(fleet.store)).toHaveLength(7);
  expect(inventoryIn(fleet.store)).toEqual(inventoryIn(join(fleet.box.state, 'store')));
  expect(workers.find((one) => one !== victim)?.output).toContain('acme/slowpoke: changed');
  expect(readdirSync(join(fleet.store, 'temporal'))).toEqual(['id']);

  expect(await fleet.endedRuns()).toEqual(['COMPLETED', 'CONTINUED_AS_NEW', 'CONTINUED_AS_NEW']);
  const history = fleet.runs().map(historyOf).join();
  expect(history).toContain('TIMEOUT_TYPE_HEARTBEAT');
  expect(history).toContain("see the worker's output");
  expect(history).toMatch(/done.{1,20}sha256:[\da-f]{64}/);
  const secrets = [...names, 'acme', 'broken', 'no_such_setting', HOST, `@${hostname()}`];
  expect(secrets.filter((secret) => history.includes(secret))).toEqual([]);
  expect(history.replaceAll('@temporalio/', '')).not.toMatch(/.{0,40}\/.{0,40}/);
});

test('a job that no attempt finishes is one failed repository', async () => {
  const fleet = makeFleet('alder', 'birch');
  const worker = await fleet.worker();
  await fleet.gather().ended;
  // The worker cannot record that the repository is gone, and so throws.
  const [alder] = readdirSync(join(fleet.store, 'repos'));
  rmSync(join(fleet.box.remotes, 'acme/alder.git'), { recursive: true });
  writeFiles(join(fleet.store, 'repos', alder), { 'failure.json/in-the-way': '' });
  const { status, stdout } = await fleet.gather().ended;
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({
    repositories: [{ status: 'failed' }, { status: 'unchanged' }],
    errors: [{ target: 'acme/alder', message: expect.stringContaining('3 attempts') }],
  });
  expect(worker.output).toContain('(attempt 3)');
});

test('Ctrl-C ends the workflow, and the next gather ends that of a killed one', async () => {
  const fleet = makeFleet('slowpoke');
  await fleet.worker();
  const interrupted = fleet.gather();
  await fleet.holder();
  interrupted.child.kill('SIGINT');
  expect((await interrupted.ended).status).toBe(130);
  expect(await fleet.endedRuns()).toEqual(['TERMINATED']);
  const killed = fleet.gather();
  await untilSettled(() => fleet.runs().length === 2);
  killed.child.kill('SIGKILL');
  await killed.ended;
  const last = fleet.gather();
  await untilSettled(() => fleet.runs().length === 3);
  fleet.release();
  expect((await last.ended).status).toBe(0);
  expect(await fleet.endedRuns()).toEqual(['COMPLETED', 'TERMINATED', 'TERMINATED']);
  expect(readdirSync(join(fleet.store, 'temporal'))).toEqual(['id']);
});

test.each(['SIGINT', 'SIGTERM'] as const)('on %s a worker finishes its job', async (signal) => {
  const fleet = makeFleet('slowpoke');
  const worker = await fleet.worker();
  const gather = fleet.gather();
  await fleet.holder();
  worker.child.kill(signal);
  await untilSettled(() => worker.output.includes('stopping'));
  fleet.release();
  expect(await worker.ended).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('acme/slowpoke: changed'),
  });
  const next = await fleet.worker();
  expect((await gather.ended).status).toBe(0);
  expect(next.output).not.toContain('slowpoke');
});

test('a second signal ends a worker at once', async () => {
  const fleet = makeFleet('slowpoke');
  const worker = await fleet.worker();
  fleet.gather();
  await fleet.holder();
  worker.child.kill('SIGINT');
  await untilSettled(() => worker.output.includes('stopping'));
  worker.child.kill('SIGINT');
  expect((await worker.ended).status).toBe(130);
});

test('a server that goes away ends the gather, and its worker can still be stopped', async () => {
  const fleet = makeFleet('slowpoke');
  const doomed = await startTemporal();
  try {
    const worker = await fleet.worker('--address', doomed.address);
    const gather = fleet.gather('--address', doomed.address);
    await fleet.holder();
    await doomed.stop();
    fleet.release();
    worker.child.kill('SIGTERM');
    expect(await gather.ended).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('hint: check --address'),
    });
    await untilSettled(() => worker.child.exitCode !== null);
  } finally {
    await doomed.stop();
  }
});

test('each way of setting it up wrongly has its message and hint', async () => {
  const fleet = makeFleet('alder');
  const expectError = async ({ ended }: { ended: Promise<object> }, pattern: RegExp) =>
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringMatching(pattern) });
  const nowhere = ['--address', `127.0.0.1:${(await freePorts(1))[0]}`];
  await Promise.all(
    [fleet.gather, fleet.startWorker].map(async (start) => {
      await expectError(start(...nowhere), /^error .*Temporal at 127.*\nhint: check --address/m);
      await expectError(start('--namespace', 'nope'), /^error .*"nope".*not found.*\nhint: /im);
    }),
  );
  await expectError(fleet.gather('--worker-timeout', '1'), /no worker answers.*\nhint: start/);
  const stranger = await fleet.worker('--store', makeFolder());
  await expectError(fleet.gather(), /its store is not .*\nhint: .*--store/);
  expect(stranger.output).toContain('another --store');
  expect(await fleet.endedRuns()).toEqual(['TERMINATED', 'TERMINATED']);
});

test('a rejected plugin fails the run', async () => {
  const fleet = makeFleet('alder', 'birch');
  const plugins = makeFolder({
    'team/plugin.yaml': 'name: team\nversion: 1.0.0\n',
    'team/api.mjs': 'export default () => ({ probes: [] });',
    'PLUGINS.lock': '{}',
  });
  await fleet.worker();
  expect(await fleet.gather('--plugins', plugins).ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('PLUGIN_REJECTED'),
  });
  expect(await fleet.endedRuns()).toEqual(['TERMINATED']);
});
