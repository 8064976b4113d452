import type { ProbeContext } from '@codegenie/probe-contract';
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import * as z from 'zod';
import { fail, fates, probe, project } from './plan';

afterEach(() => jest.restoreAllMocks());

const asPlugin = { originOf: () => ({ codeDigest: 'sha256:plugin', isPlugin: true }) };
const circular: Record<string, unknown> = {};
circular.self = circular;

async function readForEver(_: unknown, ctx: ProbeContext): Promise<object> {
  for (;;) await ctx.files.read('a.txt');
}

test.each<[string, string, Parameters<typeof probe>[1]]>([
  ['throws', 'PROBE_FAILED', { run: fail }],
  ['throws in applies', 'PROBE_FAILED', { applies: fail }],
  ['returns nothing', 'PROBE_FAILED', { run: () => undefined as never }],
  ['awaits for ever', 'PROBE_TIMEOUT', { run: () => new Promise(() => undefined) }],
  ['loops on resolved reads', 'PROBE_TIMEOUT', { run: readForEver }],
  ['swallows its timeout', 'PROBE_TIMEOUT', { run: (_, c) => readForEver(_, c).catch(() => ({})) }],
  ['returns a BigInt', 'INVALID_OUTPUT', { run: () => ({ size: 1n }) }],
  ['returns a Map', 'INVALID_OUTPUT', { run: () => ({ rows: new Map() }) }],
  ['returns a cycle', 'INVALID_OUTPUT', { run: () => ({ circular }) }],
  ['breaks its schema', 'INVALID_OUTPUT', { schema: z.object({ size: z.int() }) }],
  ['names a field like a secret', 'SECRET_FIELD', { run: () => ({ db: { password: 'x' } }) }],
  ['reads an undeclared file', 'INPUT_NOT_DECLARED', { run: (_, c) => c.files.read('b.txt') }],
])('a probe that %s fails alone with %s, and is not cached', async (_, code, definition) => {
  const { run, events } = project({ 'a.txt': 'a', 'b.txt': 'b' });
  const isTimeout = code === 'PROBE_TIMEOUT';
  const timeoutSeconds = isTimeout ? 0.05 : 30;
  const probes = [
    probe('bad', { declaredInputs: ['a.txt'], timeoutSeconds, ...definition }),
    probe('good'),
  ];
  const first = await run(probes);
  const second = await run(probes);
  const bad = isTimeout ? 'timeout' : 'error';
  expect([fates(first), fates(second)]).toEqual([
    { bad, good: 'ok' },
    { bad, good: 'cache_hit' },
  ]);
  expect(first.outputs.bad).toEqual({
    schemaSlice: {},
    rawArtifacts: {},
    confidence: 'low',
    warnings: [],
    errors: [{ code, message: expect.any(String) }],
  });
  expect(events).toContainEqual(
    expect.objectContaining({ event: isTimeout ? 'probe.timeout' : 'probe.failure', code }),
  );
});

test('a failure is short, and shows no credential, root or home', async () => {
  const { root, run } = project();
  const message = `${root}/a.js /people/me/b https://me:hunter2@example.test ${'x'.repeat(9000)}`;
  const { outputs } = await run([probe('a', { run: () => Promise.reject(new Error(message)) })], {
    home: '/people/me',
  });
  const shown = outputs.a?.errors[0]?.message;
  expect(shown).toMatch(/^a\.js ~\/b https:/);
  expect(shown).not.toContain('hunter2');
  expect(shown).toHaveLength(500);
});

test('a timeout kills a child process that was started with ctx.signal', async () => {
  let killedBy: Promise<unknown> | undefined;
  const run = (_: unknown, { signal }: ProbeContext) => {
    const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 30000)'], { signal });
    child.on('error', () => undefined);
    killedBy = new Promise((resolve) => child.on('exit', (_code, name) => resolve(name)));
    return new Promise<object>(() => undefined);
  };
  const result = await project().run([probe('a', { timeoutSeconds: 1, run })]);
  expect([fates(result).a, await killedBy]).toEqual(['timeout', 'SIGTERM']);
});

test('the workspace exists while the probe runs, and goes even if it fails', async () => {
  let seen = { path: '', existed: false };
  const run = (_: unknown, ctx: ProbeContext) => {
    seen = { path: ctx.workspace, existed: existsSync(ctx.workspace) };
    return fail();
  };
  await project().run([probe('a', { run })]);
  expect([seen.existed, existsSync(seen.path)]).toEqual([true, false]);
});

test('the raw budget holds a plugin, and never cuts a built-in', async () => {
  const text = 'x'.repeat(2000);
  const probes = [probe('a', { resourceBudget: { rawArtifactMb: 0.001 }, run: () => ({ text }) })];
  expect((await project().run(probes)).outputs.a?.rawArtifacts).toEqual({ text });
  expect((await project().run(probes, asPlugin)).outputs.a?.errors).toMatchObject([
    { code: 'RAW_BUDGET_EXCEEDED' },
  ]);
});

test("home folders are hidden in a plugin's facts alone", async () => {
  const probes = [probe('a', { run: () => ({ mount: '/root/.cache' }) })];
  expect((await project().run(probes)).outputs.a?.rawArtifacts.mount).toBe('/root/.cache');
  expect((await project().run(probes, asPlugin)).outputs.a?.rawArtifacts.mount).toBe('~/.cache');
});

test.each([
  { grownMb: 200, warnings: 0 },
  { grownMb: 201, warnings: 1 },
])('growing by $grownMb MB logs $warnings warnings and changes no fact', async (memory) => {
  const rss = jest.spyOn(process.memoryUsage, 'rss').mockReturnValue(0);
  const { run, events } = project();
  const grow = () => (rss.mockReturnValue(memory.grownMb * 2 ** 20), {});
  const { outputs } = await run([probe('a', { run: grow })]);
  expect(events.filter(({ event }) => event === 'probe.rss.warn')).toHaveLength(memory.warnings);
  expect(outputs.a).toMatchObject({ confidence: 'high', warnings: [] });
});
