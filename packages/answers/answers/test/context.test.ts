import { makeFolder } from '@codegenie/testing';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { textOf } from './shop';

const filler = (count: number) =>
  Array.from({ length: count }, (_, n) => `    step${n}(upload)`).join('\n');
const shop = openRepository(
  makeFolder({
    'pyproject.toml': '[project]\nname = "app"\n[dependency-groups]\ndev = ["pytest"]\n',
    'uploads.py': `from net import pause
def retry_failed(upload):
    pause(password="hunter2")
def send_all(uploads):
    return [retry_failed(one) for one in uploads]
def migrate(upload):
${filler(300)}
    rotate_entries(upload)
${filler(300)}
`,
    'net.py': 'def pause(password): ...\ndef unrelated(): ...\n',
    'test_uploads.py':
      'from uploads import retry_failed\ndef test_retry_failed_uploads(): retry_failed(1)\n',
    'test_net.py': 'from net import unrelated\ndef test_a(): unrelated()\n',
  }),
  { out: makeFolder(), home: makeFolder() },
);
const ask = (query: string, tokens?: number) => ANSWERS.context.ask(shop, { query, tokens });

test('gives the best match with its source, its neighbours and its tests', async () => {
  const answer = await ask('Fix retrying of failed uploads');
  expect(answer.definitions[0]).toMatchObject({
    qualified_name: 'retry_failed',
    source: [{ line: 2 }, { line: 3, text: '    pause(password=***)' }],
    callers: [{ signature: 'def send_all(uploads)' }],
    callees: [{ file: 'net.py', signature: 'def pause(password)' }],
  });
  expect(answer.tests).toMatchObject([{ files: ['test_uploads.py'] }]);
  expect(JSON.stringify(answer)).not.toContain('unrelated');
});

test('a name that is typed as code comes first', async () => {
  expect((await ask('retry failed in send_all')).definitions[0].qualified_name).toBe('send_all');
});

test('of a long function, gives its head and the lines around the words', async () => {
  const text = textOf(
    await ANSWERS.context.describe(await ask('rotating an entry'), { query: '' }),
  );
  expect(text).toMatch(/6 def migrate\(upload\):[^]*…[^]*307 +rotate_entries/);
  expect(text).not.toContain('step200');
});

test.each([200, 500, 4000])('keeps within %i tokens', async (tokens) => {
  const answer = await ask('upload step', tokens);
  const bytes = Buffer.byteLength(textOf(await ANSWERS.context.describe(answer, { query: '' })));
  expect(answer.definitions.length).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(answer.estimated_tokens * 3);
  expect(answer.estimated_tokens).toBeLessThanOrEqual(tokens);
});

test('says that nothing matches, and refuses what is no question', async () => {
  expect(textOf(await ANSWERS.context.describe(await ask('zebra'), { query: '' }))).toContain(
    'No definition',
  );
  await expect(ask('(*)')).rejects.toMatchObject({ code: 'BAD_USAGE' });
  await expect(ask('upload', 10)).rejects.toMatchObject({ code: 'BAD_USAGE' });
});
