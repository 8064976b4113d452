import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { runAgent } from './run-agent';

const REVIEW = '{"summary":"Fine.","risk":"low","findings":[]}';
const like = (text: string) => expect.stringContaining(text);
const says = (content: string) => ({ choices: [{ message: { content } }] });

const home = makeFolder({
  'own/greet.yaml':
    'id: greet\nversion: 2\ndefault_profile: absent\nmessages: [{ role: user, content: "Hi {{name}}" }]',
  'own/broken.yaml': 'id: broken\nverison: 1',
});
const requests = [];
const own = ['--prompts', join(home, 'own')];
let reply;
const server = createServer(async (request, response) => {
  requests.push(await json(request));
  response.end(JSON.stringify(reply));
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  writeFiles(home, {
    '.config/codegenie/profiles/mine.yaml': `id: mine\nmodel: small\nendpoint: http://127.0.0.1:${server.address().port}/v1`,
  });
});
afterAll(() => server.close().closeAllConnections());

const prompt = (argv: string[], options = {}) =>
  runAgent(['prompt', ...argv], { env: { HOME: home }, stdin: '+x', ...options });

test('lists and inspects the packaged prompts, and names a broken file', async () => {
  expect((await prompt(['list'])).stdout).toMatch(/^explain-repository +v1 .*\nreview-diff +v1 /);
  expect(await prompt(['list', ...own, '--json'])).toMatchObject({
    status: 2,
    stdout: like('"greet"'),
    stderr: like('broken.yaml:2'),
  });
  expect((await prompt(['inspect', 'review-diff', '--profile', 'mine'])).stdout).toMatch(
    /input +repo \(optional\)[^]*json, with a schema[^]*mine: small at/,
  );
  expect((await prompt(['inspect', 'greet', ...own])).stdout).toMatch(
    /variable +name[^]*absent, which was not found/,
  );
  expect(
    JSON.parse((await prompt(['inspect', 'explain-repository', '--json'])).stdout),
  ).toMatchObject({ profile: null, inputs: [{ name: 'repo' }] });
});

test('renders with no profile, and a terminal gets no control character', async () => {
  const argv = ['render', 'greet', ...own, '--var', 'name=a=\x1B'];
  expect([(await prompt(argv)).stdout, (await prompt(argv, { isTTY: true })).stdout]).toEqual([
    '--- user\nHi a=\x1B\n',
    '--- user\nHi a=\\u001b\n',
  ]);
  expect(JSON.parse((await prompt([...argv, '--json', '--profile', 'mine'])).stdout)).toMatchObject(
    { model: 'small' },
  );
});

test("the built binary reviews a piped diff with a repository's brief", async () => {
  reply = says(REVIEW);
  const repo = makeRepository({ 'package.json': '{"name":"shop"}' });
  const argv = [
    'prompt',
    'run',
    'review-diff',
    '--profile',
    'mine',
    '--input',
    'diff=-',
    '--repo',
    repo,
  ];
  const running = promisify(execFile)(
    process.execPath,
    [join(__dirname, '../bin/codegenie-agent.js'), ...argv],
    { env: { HOME: home, PATH: process.env.PATH } },
  );
  running.child.stdin.end('lodash 3 → 4');
  expect(await running).toEqual({ stdout: `${REVIEW}\n`, stderr: '' });
  expect(requests.at(-1)).toMatchObject({
    messages: [{}, { content: expect.stringMatching(/shop[^]*lodash 3 → 4/) }],
    response_format: { json_schema: { strict: true } },
  });
});

test("invalid output is printed and exits 2, and a server's complaint is shown", async () => {
  const argv = ['run', 'review-diff', '--profile', 'mine', '--input', 'diff=-'];
  reply = says(REVIEW.replace('low', 'none'));
  expect(await prompt(argv)).toEqual({
    status: 2,
    stdout: like('none'),
    stderr: like('invalid output: /risk must be'),
  });
  expect(JSON.parse((await prompt([...argv, '--json'])).stdout).validation).toMatchObject({
    valid: false,
    repairs: 1,
  });
  reply = { error: { message: 'the model is gone' } };
  expect(await prompt(argv)).toMatchObject({ status: 1, stderr: like('the model is gone') });
});

test.each([
  [['greet', ...own], 'give --var name=<value>'],
  [['explain-repository'], 'give --repo <path>'],
  [['review-diff'], 'give --input diff=<file>'],
  [['review-diff', '--input', 'diff=-'], 'give --profile <id>'],
  [['review-diff', '--input', 'diff=-', '--input', 'repo=-'], 'two inputs would read stdin'],
  [['review-diff', '--input', 'repo=x', '--repo', '.'], 'the same input'],
  [['review-diff', '--input', 'diff=/no/file', '--profile', 'mine'], 'it does not exist'],
  [['greet', '--var', 'oops'], 'write --var name='],
  [['greet', '--var', 'a=1', '--var', 'a=2'], 'given twice'],
  [['review-dif'], 'did you mean "review-diff"?'],
])('run %j says what to do', async (argv, text) => {
  expect(await prompt(['run', ...argv])).toEqual({ status: 1, stdout: '', stderr: like(text) });
});

test.each(
  [
    ['\n', 'nothing came on stdin for the input "diff"'],
    ['a\0b', 'the input "diff" could not be read: it is not text'],
    ['x'.repeat(4 * 2 ** 20 + 1), 'larger than the limit'],
  ].map(([stdin, text]) => ({ stdin, text })),
)('stdin is not sent if $text', async ({ stdin, text }) => {
  const argv = ['run', 'review-diff', '--profile', 'mine'];
  const sent = requests.length;
  expect([await prompt([...argv, '--input', 'diff=-'], { stdin }), requests.length]).toEqual([
    { status: 1, stdout: '', stderr: like(text) },
    sent,
  ]);
});
