import { err, ok } from '@codegenie/errors';
import { createRegistry, defineProbe } from '@codegenie/probe-contract';
import { writeFiles } from '@codegenie/testing';
import * as z from 'zod';
import { loadPlugins } from '../src';
import { serve } from '../src/host/serve';
import { apiWith, lockedFolder, plugin } from './plugin-folder';

const repo = { root: '/repo', gitCommit: null, detectedLanguages: ['go'], config: { roles: {} } };
const unreadable = { code: 'FILE_UNREADABLE', message: 'no', file: 'locked.txt' };

const files = {
  list: () => ['a.txt', 'examples/b.md', 'locked.txt'],
  listingReport: () => ({ gaps: [], warnings: [] }),
  follow: async (path) => path === 'c.txt',
  async read(path) {
    if (path === 'other') throw new Error('not declared');
    return path === 'locked.txt' ? err(unreadable) : ok(Buffer.from('\uFEFFhi\r\n'));
  },
};

async function useEverything(given, ctx) {
  ctx.logger.warn('note', { n: 1 });
  const failing = {
    id: 'x',
    parse: () => ({ ok: false, problem: { code: 'BAD', message: 'bad' } }),
  };
  return {
    seen: [
      given.detectedLanguages,
      ctx.workspace,
      Object.keys(ctx.upstream),
      ctx.files.listingReport().gaps,
    ],
    listed: [
      ctx.files.list().length,
      ctx.files.list('**/*.md'),
      ctx.files.has('a.txt'),
      ctx.files.roleOf('examples/b.md'),
    ],
    read: [
      await ctx.files.text('a.txt'),
      (await ctx.files.parse('a.txt', failing)).problem.file,
      await ctx.files.follow('c.txt'),
    ],
    refused: await ctx.files.read('other').catch((error) => error.message),
    warnings: [(await ctx.files.text('locked.txt')).problem],
  };
}

const EVERYTHING = {
  confidence: 'medium',
  warnings: [unreadable],
  rawArtifacts: {
    seen: [['go'], '/scratch', ['up'], []],
    listed: [3, ['examples/b.md'], true, 'example'],
    read: [ok('hi\n'), 'a.txt', true],
    refused: 'not declared',
  },
};

async function loadProbe(definition) {
  const { root, lockPath } = lockedFolder(plugin('a', { api: apiWith({ a: definition }) }));
  const registry = createRegistry();
  await loadPlugins(root, lockPath, { registry });
  const loaded = await registry.allProbes()[0].load();
  const logger = { debug: jest.fn(), warn: jest.fn() };
  const run = (signal = new AbortController().signal) =>
    loaded.run(repo, { files, upstream: { up: {} }, workspace: '/scratch', signal, logger });
  return { root, loaded, logger, run };
}

describe('in a child process', () => {
  test('a probe has the whole context', async () => {
    const { run, logger } = await loadProbe(
      `declaredInputs: ['listing:report'], run: ${useEverything.toString()}`,
    );
    expect(await run()).toMatchObject(EVERYTHING);
    expect(logger.warn).toHaveBeenCalledWith('plugin.log', {
      plugin: 'a',
      message: 'note {"n":1}',
    });
  });

  test('a probe can decline', async () => {
    const { loaded } = await loadProbe("applies: (repo, task) => task.type === 'port'");
    const applies = (type) =>
      loaded.applies(repo, { type, options: {} }, new AbortController().signal);
    expect([await applies('port'), await applies('gather')]).toEqual([true, false]);
  });

  test.each([
    ['exits', 'process.exit(3)', 'PLUGIN_EXITED'],
    [
      'throws later',
      'return new Promise(() => setTimeout(() => { throw new Error("late"); }))',
      'PROBE_FAILED',
    ],
    ['returns a date', 'return { at: new Date() }', 'INVALID_OUTPUT'],
    [
      'fills its heap',
      'const all = []; for (;;) all.push(new Array(1e6).fill(0.5))',
      'PLUGIN_OUT_OF_MEMORY',
    ],
    [
      'fills buffers',
      'const all = []; while (all.length < 200) all.push(Buffer.alloc(1e7, 1)); for (;;);',
      'PLUGIN_OUT_OF_MEMORY',
    ],
    [
      'sends nonsense',
      'process.send(1); process.send({ type: "failed" }); process.exit(0)',
      'PLUGIN_EXITED',
    ],
  ])('a probe that %s fails', async (_, body, code) => {
    const { run } = await loadProbe(`resourceBudget: { rssMb: 64 }, run() { ${body} }`);
    await expect(run()).rejects.toMatchObject({ code });
  });

  test('a probe that spins is killed by its signal', async () => {
    const { run } = await loadProbe('run() { for (;;); }');
    await expect(run(AbortSignal.timeout(500))).rejects.toThrow('SIGKILL');
  });

  test('code that changed after loading is not run', async () => {
    const { root, run } = await loadProbe('');
    writeFiles(root, { 'a/extra': '' });
    await expect(run()).rejects.toMatchObject({ code: 'PLUGIN_CHANGED' });
  });
});

describe('the child’s side of the protocol', () => {
  const probes = [
    defineProbe({ name: 'a', schema: z.looseObject({}), applies: () => false, run: useEverything }),
  ];
  const perform = (job, api = { default: () => ({ probes }) }) =>
    new Promise((resolve) => {
      const receive = serve(
        async () => api,
        async (message) => {
          if (message.type === 'done' || message.type === 'failed') resolve(message);
          if (message.id === undefined) return;
          const answer = await files[message.type](message.path).then(
            (found) => ({ value: found.ok ? ok(found.value.toString('base64')) : found }),
            (error) => ({ thrown: { code: 'X', message: error.message } }),
          );
          receive({ type: 'answer', id: message.id, answer });
        },
      );
      receive(job);
    });
  const runJob = {
    type: 'run',
    probe: 'a',
    repo,
    paths: files.list(),
    report: { gaps: [] },
    upstream: { up: {} },
    workspace: '/scratch',
  };

  test.each([
    [
      { type: 'describe' },
      { type: 'done', value: [{ name: 'a', hasApplies: true, timeoutSeconds: 30 }] },
    ],
    [
      { type: 'applies', probe: 'a', repo },
      { type: 'done', value: false },
    ],
    [runJob, { type: 'done', value: EVERYTHING }],
    [
      { ...runJob, report: undefined },
      { type: 'failed', problem: { code: 'INPUT_NOT_DECLARED' } },
    ],
    [
      { ...runJob, probe: 'b' },
      { type: 'failed', problem: { message: 'the plugin no longer defines "b"' } },
    ],
  ])('answers job %#', async (job, expected) => {
    expect(await perform(job)).toMatchObject(expected);
  });
});
