import { openAiCompatibleProfile } from '../src';
import { answering, engineWith, FILES, HELLO, REVIEW, SCHEMA } from './samples';
import { says, scriptedServer } from './scripted-server';

async function requestsFor(request, files = {}, profile = {}, answers = ['{"ok":true}']) {
  const { endpoint, requests } = await scriptedServer(...answers.map((one) => says(one)));
  await engineWith({
    fetch,
    prompts: { files: { ...FILES, ...files } },
    inMemoryProfiles: [openAiCompatibleProfile({ id: 'mine', model: 'm', endpoint, ...profile })],
  }).run(request);
  return requests.map(({ body }) => body);
}

const holding = (ok: object, more = {}) => ({ ...SCHEMA, properties: { ok }, ...more });
const nested = (levels: number) => (levels === 0 ? { type: 'null' } : holding(nested(levels - 1)));
const text = { type: 'string' };
const words = (count: number, width = 1) =>
  Array.from({ length: count }, (_, index) => String(index).padStart(width));

describe('strict mode', () => {
  async function formatFor(schema: object, profile = {}) {
    const files = { 'review.schema.json': JSON.stringify(schema) };
    return (await requestsFor(REVIEW, files, profile))[0].response_format.json_schema;
  }

  test.each(
    Object.entries({
      uniqueItems: holding({ type: 'array', items: text, uniqueItems: true }),
      'format: uri': holding({ type: 'array', items: { ...text, format: 'uri' } }),
      contains: holding({ type: 'array', items: text, contains: text }),
      propertyNames: { ...SCHEMA, propertyNames: text },
      default: holding({ anyOf: [{ ...text, default: '' }] }),
      'an unknown keyword': { ...SCHEMA, $defs: { a: { ...text, 'x-order': 1 } } },
      'a lookahead': holding({ ...text, pattern: '^(?!a)' }),
      'an array of anything': holding({ type: 'array' }),
      'a schema of true': holding({ anyOf: [true] }),
      'a described $ref': holding({ $ref: '#/$defs/a', description: 'a' }, { $defs: { a: text } }),
      'a required name that is no property': { ...SCHEMA, required: ['ok', 'more'] },
      'anyOf at the root': { ...SCHEMA, anyOf: [SCHEMA] },
      'a line break in an enum': holding({ ...text, enum: ['a\nb'] }),
      'too many enum values': holding({ ...text, enum: words(1001) }),
      'too long an enum': holding({ ...text, enum: words(251, 60) }),
      'too many levels': nested(11),
    }),
  )('is not claimed for %s, and the schema is sent whole', async (_, schema) => {
    expect(await formatFor(schema)).toEqual({ name: 'review', strict: false, schema });
  });

  test.each(
    Object.entries({
      'a known format': holding({ type: ['string', 'null'], format: 'uuid', description: 'id' }),
      bounds: holding({ type: 'array', maxItems: 3, items: { type: 'integer', minimum: 0 } }),
      recursion: holding({ anyOf: [{ $ref: '#' }, { $ref: '#/$defs/a' }] }, { $defs: { a: text } }),
      'a property named like a keyword': {
        ...SCHEMA,
        required: ['uniqueItems'],
        properties: { uniqueItems: text },
      },
      'ten levels': nested(10),
    }),
  )('is claimed for %s', async (_, schema) => {
    expect(await formatFor(schema)).toMatchObject({ strict: true });
  });

  test('is not claimed for a constraint that a fine-tuned model lacks', async () => {
    const schema = holding({ ...text, pattern: '^a' });
    expect(await formatFor(schema, { model: 'ft:small:acme' })).toMatchObject({ strict: false });
  });
});

test.each([
  ['Hello', 'Hello\n\nAnswer with JSON alone.'],
  ['Greet me in Json', 'Greet me in Json'],
])('json_object goes with a message that says so, given "%s"', async (written, content) => {
  const file = `${FILES['hello.yaml'].replace('Hello', written)}output: { format: json }`;
  expect(await requestsFor(HELLO, { 'hello.yaml': file })).toMatchObject([
    { response_format: { type: 'json_object' }, messages: [{ role: 'user', content }] },
  ]);
});

test('with response_format off, each request has the schema in its messages, once', async () => {
  const bodies = await requestsFor(REVIEW, {}, { response_format: false }, ['{}', '{"ok":true}']);
  expect(bodies.map(Object.keys)).toEqual([
    ['model', 'messages'],
    ['model', 'messages'],
  ]);
  for (const { messages } of bodies) {
    const sent = messages.map(({ content }) => content).join();
    expect(sent.split(JSON.stringify(SCHEMA))).toHaveLength(2);
  }
});

test.each([
  '<think>Is {"ok":false} right?</think>\n\n{"ok":true}',
  '\n<think>\r\n</think>\r\n```json\r\n{"ok":true}\r\n```',
  'The template opened the block.</think>{"ok":true}',
  '<think>I end with </think> soon.</think>{"ok":true}',
])('the JSON after the reasoning in %j is the answer', async (answer) => {
  expect(await engineWith({ client: answering(answer) }).run(REVIEW)).toMatchObject({
    artifact: { content: '{"ok":true}' },
    validation: { valid: true, repairs: 0 },
  });
});

test.each([
  ['{"a":"</think>1"}', '{"a":"</think>1"}', true],
  ['<think>a</think>{"a":"</think>"}', '{"a":"</think>"}', true],
  ['<think>{"a":1}', '<think>{"a":1}', false],
  ['<think>{"a":1}</think>', '<think>{"a":1}</think>', false],
])('reasoning and answer are not confused in %j', async (answer, content, valid) => {
  const files = { 'hello.yaml': `${FILES['hello.yaml']}output: { format: json }` };
  const engine = engineWith({ prompts: { files }, client: answering(answer) });
  expect(await engine.run(HELLO)).toMatchObject({ artifact: { content }, validation: { valid } });
});
