import { CodegenieError } from '@codegenie/errors';
import { thrownBy } from '@codegenie/testing';
import * as z from 'zod';
import {
  createRegistry,
  defineProbe,
  leadingRows,
  newRunId,
  ProbeFailure,
  toDiagnostic,
  validateOutput,
  type Probe,
  type ProbeContext,
  type RepoSnapshot,
} from '../src';

const schema = z.looseObject({});
const probe = (settings: object = {}) =>
  defineProbe({ name: 'sample', schema, run: () => ({}), ...settings });
const names = (probes: readonly Probe[]) => probes.map(({ name }) => name);

async function outputOf(findings: unknown, settings: object = {}) {
  const files = { roleOf: (path: string) => (path.startsWith('fixtures/') ? 'fixture' : 'main') };
  const loaded = await probe({ run: () => findings, ...settings }).load();
  return loaded.run({} as RepoSnapshot, { files } as ProbeContext);
}

describe('defineProbe', () => {
  test.each([
    [{ name: '../up' }, 'bad name'],
    [{ version: 1 }, 'bad version'],
    [{ layer: 'Z' }, 'bad layer'],
    [{ requires: 'ci' }, 'bad requires'],
    [{ timeoutSeconds: 0 }, 'bad timeoutSeconds'],
    [{ timeoutSeconds: Infinity }, 'bad timeoutSeconds'],
    [{ resourceBudget: { rssMb: -1 } }, 'bad resourceBudget'],
    [{ resourceBudget: { rssMB: 500 } }, 'bad resourceBudget'],
    [{ run: 'later' }, 'no implementation'],
    [{ load: undefined }, 'no implementation'],
    [{ colour: 'red' }, 'no setting "colour"'],
  ])('refuses %j', (settings, message) => {
    expect(thrownBy(() => probe(settings))).toMatchObject({
      code: 'PROBE_INVALID',
      message: expect.stringContaining(message),
    });
  });

  test('suggests the setting that was meant', () => {
    expect(thrownBy(() => probe({ declaredInput: [] }))).toMatchObject({
      hint: 'did you mean "declaredInputs"?',
    });
  });

  test('imports a lazy implementation only when it is loaded', async () => {
    const load = jest.fn(() => Promise.resolve({ schema, run: () => ({}), applies: () => false }));
    const lazy = defineProbe({ name: 'lazy', load });
    expect(load).not.toHaveBeenCalled();
    const loaded = await lazy.load();
    expect(
      loaded.applies?.({} as RepoSnapshot, { type: 't', options: {} }, AbortSignal.abort()),
    ).toBe(false);
  });

  const warning = { code: 'W', message: 'm' };
  test.each([
    [{}, 'high'],
    [{ warnings: [{ ...warning, file: 'fixtures/a' }] }, 'high'],
    [{ warnings: [{ ...warning, file: 'a' }] }, 'medium'],
    [{ warnings: [warning] }, 'medium'],
    [{ errors: [warning] }, 'low'],
    [{ errors: [warning], confidence: 'high' }, 'high'],
  ])('gives %j the confidence %s', async (findings, confidence) => {
    expect(await outputOf(findings)).toMatchObject({ confidence, rawArtifacts: {} });
  });

  test('sorts diagnostics and drops repeats', async () => {
    const late = { ...warning, file: 'a', line: 10 };
    const early = { ...warning, file: 'a', line: 9 };
    const other = { ...warning, file: 'B' };
    const { warnings } = await outputOf({ warnings: [late, early, other, late, warning] });
    expect(warnings).toEqual([warning, other, early, late]);
  });

  test('cuts lists short in the summary alone, unless the probe summarizes', async () => {
    const rows = [...Array(25).keys()];
    const output = await outputOf({ rows, total: 25 });
    expect(output.schemaSlice).toEqual({ rows: rows.slice(0, 20), rows_omitted: 5, total: 25 });
    expect(output.rawArtifacts).toEqual({ rows, total: 25 });
    expect((await outputOf({ rows }, { summarize: () => ({ n: 1 }) })).schemaSlice).toEqual({
      n: 1,
    });
    expect(leadingRows('rows', [1, 2], 2)).toEqual({ rows: [1, 2] });
  });

  test.each([[undefined], [[]], [new Map([[1, 2]])]])(
    'fails a run that returns %p',
    async (findings) => {
      await expect(outputOf(findings)).rejects.toThrow('must return an object');
    },
  );
});

describe('a registry', () => {
  test('sorts by name and selects by task and language', () => {
    const registry = createRegistry([
      probe({ name: 'go', appliesToLanguages: ['go'] }),
      probe({ name: 'fix', appliesToTasks: ['fix'] }),
      probe({ name: 'all' }),
    ]);
    expect(names(registry.allProbes())).toEqual(['all', 'fix', 'go']);
    expect(names(registry.forTask({ type: 'fix', options: {} }, []))).toEqual(['all', 'fix']);
    expect(names(registry.forTask({ type: 'map', options: {} }, ['go']))).toEqual(['all', 'go']);
  });

  test.each([
    ['a taken name', probe(), 'PROBE_DUPLICATE'],
    ['no budget', { ...probe({ name: 'b' }), resourceBudget: {} }, 'PROBE_INVALID'],
    ['no load', { ...probe({ name: 'b' }), load: null }, 'PROBE_INVALID'],
  ])('adds none of a batch in which one has %s', (_, bad, code) => {
    const registry = createRegistry([probe()]);
    expect(thrownBy(() => registry.register(probe({ name: 'a' }), bad as Probe))).toMatchObject({
      code,
    });
    expect(names(registry.allProbes())).toEqual(['sample']);
  });
});

describe('validateOutput', () => {
  const good = {
    schemaSlice: {},
    rawArtifacts: { n: [1, null, 'a', true] },
    confidence: 'high',
    warnings: [{ code: 'W', message: '', file: 'a', line: 1 }],
    errors: [],
  };
  const circular: Record<string, unknown> = {};
  circular.self = circular;
  const failure = (message: string) => ({
    ok: false,
    problem: { code: 'INVALID_OUTPUT', message: expect.stringContaining(message) },
  });

  test('accepts JSON, and drops what is not in the contract', () => {
    const padded = { ...good, extra: 1, warnings: [{ ...good.warnings[0], stack: 'at…' }] };
    expect(validateOutput(padded)).toEqual({ ok: true, value: good });
    expect(validateOutput(null)).toEqual(failure('did not return an object'));
  });

  test.each([
    ['/a/0: NaN is not JSON', { rawArtifacts: { a: [NaN] } }],
    ['/a: undefined is not JSON', { rawArtifacts: { a: undefined } }],
    ['/a/0: undefined is not JSON', { rawArtifacts: { a: Array(1) } }],
    ['a bigint is not JSON', { rawArtifacts: { a: 1n } }],
    ['only plain objects', { rawArtifacts: { a: new Date() } }],
    ['circular', { rawArtifacts: circular }],
    ['the summary at /errors: this key is reserved', { schemaSlice: { errors: [] } }],
    ['must be objects', { schemaSlice: [] }],
    ['confidence must be', { confidence: 'sure' }],
    ['must be lists', { errors: 'none' }],
    ['must be lists', { warnings: ['text'] }],
    ['must be lists', { warnings: [{ code: '', message: 'm' }] }],
    ['must be lists', { warnings: [{ code: 'W', message: 'm', file: 1 }] }],
    ['must be lists', { warnings: [{ code: 'W', message: 'm', line: 0 }] }],
  ])('says "%s"', (message, change) => {
    expect(validateOutput({ ...good, ...change })).toEqual(failure(message));
  });

  test("applies the probe's own schemas", () => {
    const strict = z.object({ n: z.string() });
    expect(validateOutput(good, { schema: strict })).toEqual(failure('the facts at /n'));
    expect(validateOutput(good, { summarySchema: strict })).toEqual(failure('the summary at /n'));
  });
});

test.each([
  [new ProbeFailure({ code: 'OWN', message: 'm' }), 'OWN', 'm'],
  [new CodegenieError('EXEC_MISSING', 'm', 'hint'), 'EXEC_MISSING', 'm; hint'],
  ['text', 'PROBE_FAILED', 'text'],
])('a thrown %p becomes the diagnostic %s', (thrown, code, message) => {
  expect(toDiagnostic(thrown)).toEqual({ code, message });
});

test('run ids are 16 hex digits and differ', () => {
  expect(newRunId()).toMatch(/^[\da-f]{16}$/);
  expect(newRunId()).not.toBe(newRunId());
});
