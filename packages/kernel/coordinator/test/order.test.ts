import { thrownBy } from '@codegenie/testing';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { orderProbes, selectProbes } from '../src';
import { fail, fates, prelude, probe, project } from './plan';

afterEach(() => jest.restoreAllMocks());

describe('order', () => {
  test('is the prelude, then requires and uses, then name', () => {
    const probes = [
      probe('d'),
      probe('a', { requires: ['c'], uses: ['absent'] }),
      probe('c', { uses: ['z'] }),
      probe('z'),
      prelude({}),
    ];
    expect(
      orderProbes(probes)
        .map(({ name }) => name)
        .join(),
    ).toBe('language_detection,z,c,a,d');
  });

  test('refuses a cycle and names it', async () => {
    const probes = [probe('a', { requires: ['b'] }), probe('b', { uses: ['a'] })];
    await expect(project().run(probes)).rejects.toMatchObject({
      code: 'PROBE_CYCLE',
      message: expect.stringContaining('a → b → a'),
    });
  });

  test('refuses a duplicate name', async () => {
    await expect(project().run([probe('a'), probe('a')])).rejects.toMatchObject({
      code: 'PROBE_DUPLICATE',
    });
  });

  test("gives every probe the prelude's languages, sorted", async () => {
    const echo = probe('a', { run: (repo) => ({ seen: repo.detectedLanguages }) });
    const { outputs } = await project().run([echo, prelude({ rust: 9, go: 1 })]);
    expect(outputs.a?.rawArtifacts).toEqual({ seen: ['go', 'rust'] });
  });

  test('starts a probe beside the prelude, and neither gives it the languages nor keys it by them', async () => {
    jest.spyOn(os, 'availableParallelism').mockReturnValue(2);
    let release = () => {};
    const started = new Promise<void>((resolve) => (release = resolve));
    const waiting = probe('language_detection', {
      version: '2.0.0',
      run: () => started.then(() => ({ language_stack: { counts: { go: 1 } } })),
    });
    const run: Parameters<typeof probe>[1]['run'] = (repo) => {
      release();
      return { seen: repo.detectedLanguages };
    };
    const others = [probe('a', { run }), probe('b', { run })];
    const repository = project();
    const { outputs } = await repository.run([waiting, ...others], { besidePrelude: ['b'] });
    expect(outputs).toMatchObject({
      a: { rawArtifacts: { seen: ['go'] } },
      b: { rawArtifacts: { seen: [] } },
    });
    const again = await repository.run([prelude({ rust: 1 }), ...others], { besidePrelude: ['b'] });
    expect(fates(again)).toMatchObject({ a: 'ok', b: 'cache_hit' });
  });

  test('hands on what was required or used, failed or not', async () => {
    const { outputs } = await project().run([
      probe('a', {
        requires: ['slow'],
        uses: ['broken', 'idle'],
        run: (_, { upstream }) => ({
          given: Object.entries(upstream).map(([name, one]) => [
            name,
            one?.succeeded,
            one?.output.rawArtifacts,
          ]),
        }),
      }),
      probe('slow', { run: () => sleep(20, { answer: 42 }) }),
      probe('broken', { run: fail }),
      probe('idle', { applies: () => false }),
    ]);
    expect(outputs.a?.rawArtifacts.given).toEqual([
      ['slow', true, { answer: 42 }],
      ['broken', false, {}],
    ]);
  });

  test.each([
    { cores: 16, maxConcurrent: 3, most: 3 },
    { cores: 2, maxConcurrent: 8, most: 2 },
    { cores: 16, maxConcurrent: 99, most: 8 },
  ])('runs $most at once with $cores cores and a limit of $maxConcurrent', async (limits) => {
    jest.spyOn(os, 'availableParallelism').mockReturnValue(limits.cores);
    let running = 0;
    let peak = 0;
    const run = async () => {
      peak = Math.max(peak, (running += 1));
      while (peak < limits.most) await sleep(1);
      await sleep(10);
      running -= 1;
      return {};
    };
    const probes = Array.from({ length: 12 }, (_, index) => probe(`p${index}`, { run }));
    const { outputs } = await project().run(probes, { maxConcurrent: limits.maxConcurrent });
    expect([peak, Object.keys(outputs).length]).toEqual([limits.most, 12]);
  });
});

test('skips what does not apply or lacks a requirement, and logs how each probe ended', async () => {
  const { run, events } = project();
  const result = await run([
    prelude({ go: 1 }),
    probe('broken', { run: fail }),
    probe('declines', { applies: () => false }),
    probe('for_rust', { appliesToLanguages: ['rust'] }),
    probe('for_upgrade', { appliesToTasks: ['upgrade'] }),
    probe('needs_broken', { requires: ['broken'] }),
  ]);
  const skipped = ['declines', 'for_rust', 'for_upgrade', 'needs_broken'];
  expect(Object.keys(result.outputs)).toEqual(['broken', 'language_detection']);
  expect(skipped.map((name) => fates(result)[name])).toEqual(skipped.map(() => 'skipped'));
  expect(events).toEqual(
    expect.arrayContaining(
      [
        { event: 'probe.start', probe: 'language_detection' },
        { event: 'probe.success', probe: 'language_detection', confidence: 'high' },
        { event: 'probe.failure', probe: 'broken', message: 'it broke' },
        ...skipped.map((name) => ({ event: 'probe.skip', probe: name })),
      ].map((fields) => expect.objectContaining(fields)),
    ),
  );
});

describe('selection', () => {
  const probes = [
    prelude({}),
    probe('top', { requires: ['middle'], uses: ['aside'] }),
    probe('middle', { requires: ['bottom'] }),
    probe('bottom'),
    probe('aside'),
  ];

  test.each([
    { only: ['top'], skip: [], names: 'language_detection top middle bottom' },
    { only: [], skip: ['middle'], names: 'language_detection top bottom aside' },
    { only: ['aside'], skip: ['language_detection'], names: 'aside' },
  ])('of $only without $skip is $names', ({ names, ...selection }) => {
    expect(selectProbes(probes, selection).map(({ name }) => name)).toEqual(names.split(' '));
  });

  test.each([
    { only: ['midle'], skip: [], code: 'PROBE_UNKNOWN', hint: 'did you mean "middle"?' },
    { only: [], skip: ['qqqqqq'], code: 'PROBE_UNKNOWN', hint: 'the probes are' },
    { only: ['aside'], skip: ['aside', 'language_detection'], code: 'BAD_USAGE', hint: 'skip' },
  ])('of $only without $skip is $code', ({ code, hint, ...selection }) => {
    expect(thrownBy(() => selectProbes(probes, selection))).toMatchObject({
      code,
      hint: expect.stringContaining(hint),
    });
  });
});
