import { createEngine } from '../src';

export const SCHEMA = {
  type: 'object',
  additionalProperties: false,
  required: ['ok'],
  properties: { ok: { type: 'boolean' } },
};

export const FILES = {
  'review.yaml': `id: review
version: 1
default_profile: mine
inputs: [{ name: diff, required: true }, { name: notes }]
messages:
  - { role: system, content: "You review {{language}} changes.", cache_control: { type: ephemeral } }
  - role: user
    content_file: parts/user.md
output: { format: json, schema: review.schema.json, repair_attempts: 1 }
`,
  'parts/user.md': 'Diff:\n{{ diff }}{{notes}}',
  'review.schema.json': JSON.stringify(SCHEMA),
  'hello.yaml':
    'id: hello\nversion: 1\ndefault_profile: mine\nmessages: [{ role: user, content: Hello }]\n',
};

export const REVIEW = {
  prompt: 'review',
  vars: { language: 'Go' },
  inputs: { diff: { text: '+x' } },
};
export const HELLO = { prompt: 'hello' };
export const MINE = { id: 'mine', model: 'small', backend: 'local' };

/** Unless a test gives it a client or a `fetch`, any call fails without touching the network. */
export function engineWith(options = {}) {
  const fetch = () => Promise.reject(new Error('no network'));
  return createEngine({
    prompts: { files: FILES },
    inMemoryProfiles: [MINE],
    env: {},
    fetch,
    ...options,
  });
}

export const answering = (...contents: string[]) => ({
  generate: jest.fn(async () => ({ content: contents.shift() ?? '' })),
});

export async function failureOf(work: () => unknown) {
  try {
    await work();
  } catch (error) {
    return error;
  }
  throw new Error('it did not fail');
}
