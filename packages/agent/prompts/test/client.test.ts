import { openAiCompatibleProfile, openRouterBackend } from '../src';
import { retryWait } from '../src/client/retry';
import { engineWith, FILES, HELLO, MINE, REVIEW, SCHEMA } from './samples';
import { says, scriptedServer } from './scripted-server';

async function served(steps, profile = {}, options = {}) {
  const { endpoint, requests } = await scriptedServer(...steps);
  const inMemoryProfiles = [
    openAiCompatibleProfile({ id: 'mine', model: 'small', endpoint, ...profile }),
  ];
  return { requests, engine: engineWith({ inMemoryProfiles, fetch: undefined, ...options }) };
}

const refuses = (status: number, headers = {}, error = {}) => ({
  status,
  headers: { 'retry-after-ms': '1', ...headers },
  body: { error: { message: 'no', ...error } },
});
const hangs = () => undefined;

test('sends only what is set, repairs once, and sums the usage', async () => {
  const usage = {
    prompt_tokens: 10,
    completion_tokens: 2,
    prompt_tokens_details: { cached_tokens: 4 },
  };
  const steps = [
    says('{"ok":"yes"}', {}, { usage }),
    says('```json\n{"ok":true}\n```', {}, { usage }),
  ];
  const { engine, requests } = await served(
    steps,
    { temperature: 0, api_key_env: 'KEY', extra_params: { seed: 1 } },
    { env: { KEY: 'from-env\n' } },
  );
  expect(await engine.run(REVIEW)).toMatchObject({
    artifact: { content: '{"ok":true}', content_type: 'application/json' },
    validation: { valid: true, repairs: 1 },
    usage: { prompt_tokens: 20, total_tokens: 24, cached_tokens: 8 },
  });
  expect(requests[0]).toMatchObject({
    url: '/v1/chat/completions',
    headers: { authorization: 'Bearer from-env' },
  });
  expect(requests[0].body).toEqual({
    model: 'small',
    temperature: 0,
    seed: 1,
    messages: [
      {
        role: 'system',
        content: [
          { type: 'text', text: 'You review Go changes.', cache_control: { type: 'ephemeral' } },
        ],
      },
      { role: 'user', content: 'Diff:\n+x' },
    ],
    response_format: {
      type: 'json_schema',
      json_schema: { name: 'review', strict: true, schema: SCHEMA },
    },
  });
  expect(requests[1].body.messages.slice(2)).toEqual([
    { role: 'assistant', content: '{"ok":"yes"}' },
    { role: 'user', content: expect.stringContaining('/ok must be boolean') },
  ]);
});

test('output that stays invalid comes back with its diagnostics', async () => {
  const { engine, requests } = await served([says([{ type: 'text', text: 'Sure!' }])]);
  expect(await engine.run(REVIEW)).toMatchObject({
    artifact: { content: 'Sure!' },
    usage: null,
    validation: {
      valid: false,
      diagnostics: [{ message: expect.stringContaining('is not JSON') }],
    },
  });
  expect([requests.length, requests[0].headers.authorization]).toEqual([2, undefined]);
});

test('OpenRouter gets its own fields, and a loose schema is not called strict', async () => {
  const { endpoint, requests } = await scriptedServer(says('{}'));
  const engine = engineWith({
    fetch,
    prompts: {
      files: { ...FILES, 'review.schema.json': JSON.stringify({ ...SCHEMA, required: [] }) },
    },
    backends: [openRouterBackend({ endpoint, max_tokens_field: 'max_completion_tokens' })],
    inMemoryProfiles: [
      {
        ...MINE,
        backend: 'openrouter',
        max_tokens: 16,
        extra_params: { provider: { sort: 'price' } },
      },
    ],
  });
  await expect(engine.run(REVIEW)).rejects.toMatchObject({
    code: 'CREDENTIAL_MISSING',
    message: 'OPENROUTER_API_KEY is not set',
  });
  await engine.run({ ...REVIEW, apiKey: 'own', sessionId: 's1' });
  expect(requests[0].body).toMatchObject({
    session_id: 's1',
    max_completion_tokens: 16,
    provider: { sort: 'price', require_parameters: true },
    response_format: { json_schema: { strict: false } },
  });
});

test.each([
  ['refusal', { body: { choices: [{ message: { content: null, refusal: 'I will not' } }] } }],
  ['refusal', says('', { finish_reason: 'content_filter' })],
  ['truncated', says(null, { finish_reason: 'length' })],
  ['truncated', says('```', { finish_reason: 'length' })],
  ['empty', says(' ')],
  ['empty', { body: { choices: [] } }],
  ['provider', { body: { error: { code: 502, message: 'upstream' } } }],
  ['provider', { body: { error: { code: 502, message: null } } }],
  ['provider', says('partial', { error: { message: 'upstream' } })],
  ['provider', says('partial', { finish_reason: 'error' })],
  ['malformed', { body: '<html>' }],
  ['http', refuses(400)],
  ['http', refuses(429, {}, { code: 'insufficient_quota' })],
  ['http', refuses(500, { 'x-should-retry': 'false' })],
  ['http', { status: 402, body: '' }],
  ['http', { status: 307, headers: { location: '/elsewhere' }, body: '' }],
])('%s is told apart, and not retried (%#)', async (reason, step) => {
  const { engine, requests } = await served([step, says('late')]);
  await expect(engine.run(HELLO)).rejects.toMatchObject({ kind: 'generation', reason });
  expect(requests).toHaveLength(1);
});

test.each(
  [408, 409, 429, 503, 402]
    .map((status) => refuses(status))
    .concat(refuses(400, { 'x-should-retry': 'true' })),
)('$status is retried twice', async (step) => {
  const { engine, requests } = await served([step, step, step, step, says('fine')]);
  await expect(engine.run(HELLO)).rejects.toMatchObject({ status: step.status, said: 'no' });
  expect([requests.length, (await engine.run(HELLO)).artifact.content]).toEqual([3, 'fine']);
});

test('waits as it is told, or else backs off', () => {
  const told = (headers) =>
    retryWait({ status: 429, headers: new Headers(headers), completion: undefined }, 0, 0, 0);
  const asked = [
    { 'retry-after-ms': '20', 'retry-after': '9' },
    { 'retry-after': '2' },
    { 'retry-after': new Date(5000).toUTCString() },
    { 'retry-after': '9999' },
    {},
  ];
  expect(asked.map(told)).toEqual([20, 2000, 5000, undefined, 500]);
  expect([retryWait(undefined, 2, 0, 0), retryWait(undefined, 9, 0, 1)]).toEqual([2000, 6000]);
});

test('a dropped connection is retried, and the two timeouts are told apart', async () => {
  const dropped = await served([(response) => response.destroy(), says('fine')]);
  expect((await dropped.engine.run(HELLO)).artifact.content).toBe('fine');
  const slow = await served([hangs], {}, { transportTimeoutSeconds: 0.05, maxRetries: 0 });
  await expect(slow.engine.run(HELLO)).rejects.toMatchObject({ reason: 'transport_timeout' });
  const waiting = await served([refuses(429, { 'retry-after-ms': '100000' })], {
    timeout_seconds: 0.05,
  });
  await expect(waiting.engine.run(HELLO)).rejects.toMatchObject({ reason: 'timeout' });
});

test.each([
  [undefined, 'transport_timeout', 300],
  [900, 'timeout', 900],
  [0, 'cancelled', 5000],
])(
  'with timeout_seconds %s, a slow answer ends as %s after %i s',
  async (timeout_seconds, reason, seconds) => {
    jest.useFakeTimers();
    try {
      const controller = new AbortController();
      const start = Date.now();
      setTimeout(() => controller.abort(), 5_000_000);
      const engine = engineWith({ fetch: () => new Promise(hangs), maxRetries: 0 });
      const ending = engine
        .run({ ...HELLO, settings: { timeout_seconds } }, controller)
        .catch((error) => [error.reason ?? error.kind, (Date.now() - start) / 1000]);
      await jest.runAllTimersAsync();
      expect(await ending).toEqual([reason, seconds]);
    } finally {
      jest.useRealTimers();
    }
  },
);

test.each([
  [{ message: 'too long' }, '{"message":"too long"}'],
  ['404 page not found\n', '404 page not found'],
  ['<html>Not found</html>', undefined],
])('the complaint %j is kept, though it is not in the usual form', async (body, said) => {
  const { engine } = await served([{ status: 404, body }]);
  await expect(engine.run(HELLO)).rejects.toMatchObject({ reason: 'http', said });
});

test('a connection that is lost in mid-answer names the server', async () => {
  const cut = (response) => response.write('{', () => response.destroy());
  const { engine } = await served([cut], {}, { maxRetries: 0 });
  await expect(engine.run(HELLO)).rejects.toMatchObject({
    reason: 'network',
    said: `ECONNRESET from ${engine.inspectProfile('mine').endpoint}`,
  });
});

test('cancelling closes the connection', async () => {
  const controller = new AbortController();
  let closed;
  const { engine } = await served([
    (response) => (
      (closed = new Promise((done) => response.on('close', done))),
      controller.abort('why')
    ),
  ]);
  await expect(engine.run(HELLO, controller)).rejects.toMatchObject({
    kind: 'cancelled',
    cause: 'why',
  });
  await closed;
});

test("a request's key wins, and a server that echoes it does not get it into anything", async () => {
  const apiKey = 'own-key-sentinel';
  const { engine, requests } = await served(
    [says(`key ${apiKey}`), refuses(401, {}, { message: `bad ${apiKey}` })],
    { api_key_env: 'KEY' },
    { env: { KEY: 'other' } },
  );
  expect(
    JSON.stringify([
      await engine.prepare({ ...HELLO, apiKey }),
      await engine.run({ ...HELLO, apiKey }),
    ]),
  ).not.toContain(apiKey);
  await expect(engine.run({ ...HELLO, apiKey })).rejects.toMatchObject({ said: 'bad ***' });
  expect(requests[0].headers.authorization).toBe(`Bearer ${apiKey}`);
  await expect(engine.run({ ...HELLO, apiKey: 'two\nlines' })).rejects.toMatchObject({
    kind: 'invalid_request',
  });
});
