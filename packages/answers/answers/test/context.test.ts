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

describe('a task that points at a line', () => {
  const key = ['-----BEGIN', 'PRIVATE KEY-----\nBODY\n-----END PRIVATE KEY-----']
    .join(' ')
    .replace('BODY', 'c2VjcmV0'.repeat(8));
  const pointed = openRepository(
    makeFolder({
      'app/uploads.py': `def upload(): ...\ndef migrate(upload):\n${filler(300)}\n`,
      'app/main.py': 'def main():\n    migrate(1)\n',
      'a/com/one/pay/Cart.java': 'package com.one.pay;\nclass Cart {\n  void a() {}\n}',
      'b/com/two/pay/Cart.java': 'package com.two.pay;\nclass Cart {\n  void b() {}\n}',
      'server.js': `import coupon from 'coupon';\napp.post('/checkout', () => {\n  throw new Error('the coupon has expired');\n});\n`,
      'settings.py': `config["SECRET_KEY"] = "hunter2"\nenviron.setdefault("DB_PASSWORD", "hunter2")\nsigning = env.JWT_SECRET or 'hunter2'\nprint(["password", "cookie"])\n`,
      'pem.py': `HEAD = '${key.split('\n')[0]}'\ndef wrap(body): return body\nFOOT = '${key.split('\n')[2]}'\n`,
      'coupons.js': 'function couponExpired() {}\nconst LIMITED = 429;\n',
      'keys.py': `def sign():\n    key = """${key}"""\n    return seal(key)\n`,
    }),
    { out: makeFolder(), home: makeFolder() },
  );
  const best = async (query: string) =>
    (await ANSWERS.context.ask(pointed, { query })).definitions[0];

  test.each([
    ['upload fails at /srv/shop/app/uploads.py:250', 'migrate', 250],
    ['File "app/main.py", line 2, in main\nFile "app/uploads.py", line 99, in x', 'migrate', 99],
    ['at com.two.pay.Cart.lambda$0(Cart.java:3)', 'com.two.pay.Cart.b', 3],
    ['Error: the coupon has expired', '(top level)', 3],
    ['checkout', '(top level)', 2],
    ['429', 'LIMITED', 2],
  ])('%j gives %s with line %i', async (query, name, line) => {
    const { qualified_name: found, source } = await best(query);
    expect([found, source.some((one) => one.line === line)]).toEqual([name, true]);
  });

  test.each([
    '/srv/node_modules/tea/server.js:3',
    '/usr/lib/a/server.js:3',
    'org.other.Thing.a(Cart.java:3)',
  ])("%s is not taken for the repository's file", async (place) => {
    expect((await best(`couponExpired at ${place}`)).qualified_name).toBe('couponExpired');
  });

  test('settings are shown without their secrets', async () => {
    expect((await best('settings.py:2')).source.map(({ text }) => text)).toEqual([
      'config["SECRET_KEY"] = ***',
      'environ.setdefault("DB_PASSWORD", ***)',
      'signing = env.JWT_SECRET or ***',
      'print(["password", "cookie"])',
    ]);
  });

  test("code between a key's two markers is no key", async () => {
    const { definitions } = await ANSWERS.where.ask(pointed, { symbol: 'wrap', source: true });
    expect(JSON.stringify(definitions)).toContain('return body');
  });

  test('the lines after a masked key keep their numbers', async () => {
    const { source } = await best('sign');
    expect(source.at(-1)).toEqual({ line: 5, text: '    return seal(key)' });
    expect(JSON.stringify(source)).not.toContain('c2VjcmV0');
  });
});
