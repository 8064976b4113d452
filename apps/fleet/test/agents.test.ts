import { writeFiles } from '@codegenie/testing';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { makeHosted } from './hosted';
import { manifest } from './sandbox';

const like = (part: string) => expect.stringContaining(part);

/** Its default agent is a shell script, and it has one pull request whose checks fail. */
async function withAgent(script = '') {
  const box = await makeHosted();
  const at = (name: string) => join(box.home, name);
  box.policy(`default_agent: mine\nagents: { mine: { command: [sh, ${at('agent.sh')}] } }`);
  writeFiles(box.home, {
    'agent.sh': script,
    'task.md': 'Mend it.',
    'bump.yaml': `find: { package: 'lodash@<4.17.21' }\nprompt: Bump it.\nbranch: bump\ntitle: Bump`,
  });
  box.api.addPull({ title: 'Red', branch: 'red', checks: 'FAILURE' });
  return { ...box, at };
}

test('campaign plans, previews and opens, status tracks it, and close calls it off', async () => {
  const { fleet, api, at, changes } = await withAgent(
    `echo '{"dependencies":{"lodash":"4.17.21"}}' > package.json`,
  );
  const file = at('bump.yaml');
  api.push('main', manifest({ lodash: '4.17.20' }));
  expect(await fleet('campaign', file)).toMatchObject({ status: 1, stderr: like('gather') });
  await fleet('gather');
  expect((await fleet('campaign', file)).stdout).toMatch(/^would open +acme\/api bump/);
  expect(await fleet('campaign', file, '--agent', 'claud')).toMatchObject({
    status: 1,
    stderr: like('did you mean "claude"?'),
  });
  expect(await fleet('campaign', file, '--preview')).toMatchObject({
    status: 0,
    stdout: like('+{"dependencies":{"lodash":"4.17.21"}}'),
    stderr: like('can reach your credentials'),
  });
  expect((await fleet('campaign', 'status', file)).stdout).toMatch(/^not opened +acme\/api/);
  expect((await fleet('campaign', file, '--apply', '--limit', '0')).stdout).toMatch(/^defer/);
  expect([changes(), api.tip('bump')]).toEqual([[], undefined]);
  expect(await fleet('campaign', file, '--apply')).toMatchObject({ status: 0 });
  expect((await fleet('campaign', 'status')).stdout).toMatch(/^open +acme\/api +bump/);
  expect((await fleet('campaign', 'close', file)).stdout).toMatch(/^would close +acme\/api#2/);
  expect(changes()).toEqual(['createPullRequest']);
  expect(await fleet('campaign', 'close', file, '--apply')).toMatchObject({ status: 0 });
  expect(changes()).toEqual(['createPullRequest', 'closePullRequest']);
});

test('dispatch pushes only with --apply', async () => {
  const { fleet, api, at } = await withAgent(
    'touch mended; git add .; git commit -qm Mend; echo RESOLVED: mended',
  );
  const before = api.tip('red');
  const argv = ['dispatch', '--prompt', at('task.md')];
  expect([(await fleet(...argv)).stdout, api.tip('red')]).toEqual([like('would dispatch'), before]);
  expect([(await fleet(...argv, '--preview')).stdout, api.tip('red')]).toEqual([
    expect.stringMatching(/^=== acme\/api#1\ndiff --git a\/mended[^]*would push/),
    before,
  ]);
  expect(await fleet(...argv, '--apply')).toMatchObject({ status: 0, stdout: like('mended') });
  expect(api.bare.git(['rev-parse', 'red~'])).toBe(before);
});

test("summarize prints an agent's digest, and none of its terminal escapes", async () => {
  const { fleet } = await withAgent(
    String.raw`grep -q '"Red"' && printf '## TOP ATTENTION\n- \033[2Jmend Red\n'`,
  );
  expect(await fleet('summarize')).toMatchObject({ status: 1, stderr: like('no report') });
  await fleet('report');
  const { status, stdout } = await fleet('summarize');
  expect([status, stdout]).toEqual([2, expect.stringMatching(/^## TOP ATTENTION\n.*mend Red/)]);
  expect(stdout).not.toContain('\u001B');
});

test('summarize --profile asks a model, with the prompt and the model that were given', async () => {
  const { fleet, home, at } = await withAgent('exit 1');
  const asked: string[] = [];
  const content = '## TOP ATTENTION\nNothing requires attention.';
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      asked.push(body);
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: 'stop' }] }));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address() as AddressInfo;
  writeFiles(home, {
    'models/near.yaml': `id: near\nendpoint: http://127.0.0.1:${port}/v1\nmodel: small`,
  });
  await fleet('report');
  const result = await fleet(
    ...['summarize', '--profile', 'near', '--profiles', at('models')],
    ...['--prompt', at('task.md'), '--model', 'large'],
  );
  server.close();
  expect(result).toMatchObject({ status: 0, stdout: like(content) });
  expect(asked.map((body): unknown => JSON.parse(body))).toMatchObject([
    { model: 'large', messages: [{ content: expect.stringMatching(/^Mend it\.[^]*"Red"/) }] },
  ]);
});

test.each([
  ['dispatch', 'give --prompt'],
  ['dispatch --prompt task.md --sandbox tight', 'there is no sandbox "tight"'],
  ['dispatch --prompt task.md --concurrency 0', '--concurrency'],
  ['campaign bump.yaml --preview --apply', 'give one of them'],
  ['campaign bump.yaml --limit few', '--limit is "few"'],
  ['campaign no-such.yaml', 'there is no campaign file'],
  ['summarize --agent mine --profile near', 'give one of them'],
])('%s is refused: %s', async (line, message) => {
  const { fleet, changes } = await withAgent();
  expect([await fleet(...line.split(' ')), changes()]).toMatchObject([
    { status: 1, stdout: '', stderr: like(message) },
    [],
  ]);
});
