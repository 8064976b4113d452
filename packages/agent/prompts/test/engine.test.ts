import { makeFolder, writeFiles } from '@codegenie/testing';
import { inspect } from 'node:util';
import {
  CapacityError,
  localBackend,
  preparedRunSchema,
  PromptRequest,
  runResultSchema,
} from '../src';
import { answering, engineWith, failureOf, FILES, HELLO, REVIEW, SCHEMA } from './samples';

const OK = '{"ok":true}';
const turn = () => new Promise(setImmediate);

test('an execution freezes its sources, and is used once even in a race', async () => {
  const dir = makeFolder({ ...FILES, input: 'before' });
  const client = answering(OK);
  const engine = engineWith({ prompts: { dir }, client });
  const execution = await engine.prepareExecution({
    ...REVIEW,
    inputs: { diff: { file: `${dir}/input` } },
  });
  writeFiles(dir, {
    input: 'after',
    'parts/user.md': 'after',
    'review.schema.json': '{"type":"array"}',
  });
  execution.details().messages[1].content = 'changed';
  execution.details().output.schema.required.push('changed');
  await expect(engineWith().run(execution)).rejects.toThrow('another engine');
  expect(await Promise.allSettled([engine.run(execution), engine.run(execution)])).toMatchObject([
    { value: { validation: { valid: true } } },
    { reason: { kind: 'invalid_request' } },
  ]);
  const sent = { messages: [{}, { content: 'Diff:\nbefore' }], output: { schema: SCHEMA } };
  expect([client.generate.mock.calls, execution.details(), execution.discard()]).toMatchObject([
    [[sent, {}]],
    sent,
    false,
  ]);
});

test('a discarded execution cannot be run', async () => {
  const engine = engineWith({ client: answering('hi') });
  const execution = await engine.prepareExecution(HELLO);
  expect([execution.discard(), execution.discard()]).toEqual([true, false]);
  await expect(engine.run(execution)).rejects.toThrow('discarded');
});

test('what a client or a reader is given is theirs to change', async () => {
  const seen = [];
  async function generate(generation) {
    seen.push([generation.messages[0].content, generation.backend.id]);
    generation.messages[0].content = generation.backend.id = generation.prompt.id = 'changed';
    generation.output.schema.required = [];
    return { content: '{}' };
  }
  const request = new PromptRequest(REVIEW);
  const engine = engineWith({
    client: { generate },
    reader: { read: async (reference) => (reference.text += '!') },
  });
  const first = await engine.run(request);
  const second = await engine.run(request);
  expect(first).toMatchObject({
    prompt: { id: 'review' },
    validation: { valid: false },
    hashes: second.hashes,
  });
  expect(seen).toEqual(Array(4).fill(['You review Go changes.', 'local']));
});

test('a back end limits running and waiting calls, and cancelling frees a place', async () => {
  const answers = [];
  const client = {
    generate: () => new Promise((resolve) => answers.push(() => resolve({ content: 'hi' }))),
  };
  const options = { client, backends: [localBackend({ max_waiting: 1 })] };
  const engine = engineWith(options);
  const running = new AbortController();
  const waiting = new AbortController();
  const [first, second] = [running, waiting].map((controller) =>
    failureOf(() => engine.run(HELLO, controller)),
  );
  const third = await failureOf(() => engine.run(HELLO));
  expect([third instanceof CapacityError, third.backend, answers.length]).toEqual([
    true,
    'local',
    1,
  ]);
  waiting.abort();
  const fourth = engine.run(HELLO);
  await turn();
  expect(answers).toHaveLength(1);
  running.abort();
  const elsewhere = engineWith(options).run(HELLO);
  await turn();
  expect(answers).toHaveLength(3);
  answers.forEach((answer) => answer());
  expect(await Promise.all([first, second, fourth, elsewhere])).toMatchObject([
    { kind: 'cancelled' },
    { kind: 'cancelled' },
    { backend: 'local' },
    { backend: 'local' },
  ]);
  await expect(engine.run(HELLO, running)).rejects.toMatchObject({ kind: 'cancelled' });
  await expect(
    engineWith({ client, backends: [localBackend({ max_running: 0 })] }).run(HELLO),
  ).rejects.toBeInstanceOf(CapacityError);
});

test('results and prepared runs round-trip through JSON, and a wild duration is refused', async () => {
  const engine = engineWith({
    client: { generate: async () => ({ content: OK, usage: { prompt_tokens: 1 } }) },
  });
  for (const [schema, value] of [
    [runResultSchema, await engine.run(REVIEW)],
    [preparedRunSchema, await engine.prepare(REVIEW)],
  ] as const) {
    expect(schema.parse(JSON.parse(JSON.stringify(value)))).toEqual(value);
    for (const duration_ms of [-1, 0.5, 2 ** 31, NaN])
      expect(schema.safeParse({ ...value, duration_ms }).success).toBe(false);
  }
});

test.each(['KEY', 'LOCATION', 'BODY', 'VALUE'])(
  'nothing that can be logged shows the %s',
  async (part) => {
    const fields = {
      prompt: 'review',
      apiKey: 'KEY-sentinel',
      vars: { language: 'VALUE-sentinel' },
      inputs: { diff: { text: 'BODY-sentinel' }, notes: { file: '/LOCATION-sentinel' } },
    };
    const request = new PromptRequest(fields);
    const cause = new Error(JSON.stringify(fields));
    const loggable: unknown[] = [];
    const reader = { read: async (reference) => (loggable.push(reference), 'BODY-sentinel') };
    const engine = engineWith({
      reader,
      client: { generate: (generation) => (loggable.push(generation), Promise.reject(cause)) },
    });
    const errors = await Promise.all([
      failureOf(() => engine.run(request)),
      failureOf(() => engineWith({ reader: { read: () => Promise.reject(cause) } }).run(request)),
      failureOf(() => engineWith().run(request)),
      failureOf(() =>
        engineWith({ reader, maxRetries: 0, fetch: () => Promise.reject(cause) }).run(request),
      ),
      failureOf(() => new PromptRequest({ ...fields, settings: { top_p: 9 } })),
    ]);
    expect(errors.map(({ kind }) => kind)).toEqual([
      'generation',
      'artifact_load',
      'artifact_load',
      'generation',
      'invalid_request',
    ]);
    expect([errors[0].cause, errors[1].cause, errors[3].cause]).toEqual([cause, cause, cause]);
    loggable.push(request, await engine.prepareExecution(request), ...errors);
    const shown = loggable.flatMap((one) => [
      inspect({ one }, { depth: null, showHidden: true }),
      JSON.stringify(one),
      String(one),
      one.stack,
    ]);
    expect(shown.join()).not.toContain(`${part}-sentinel`);
  },
);
