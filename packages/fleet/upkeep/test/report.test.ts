import { like, makeBench } from '@codegenie/fleet-testing';
import { report } from '../src';

test('most urgent first, and people before bots', async () => {
  const { api, run } = makeBench();
  api.push('release');
  api.addPulls([
    { base: 'release' },
    { isDraft: true, checks: 'FAILURE' },
    { reviewDecision: 'APPROVED' },
    {},
    { checks: 'PENDING' },
    { mergeState: 'DIRTY' },
    { reviewDecision: 'CHANGES_REQUESTED' },
    { checks: 'FAILURE', author: 'renovate[bot]' },
    { checks: 'FAILURE', author: 'other' },
  ]);
  const { exitCode, headline, pull_requests: pulls } = await run(report, { author: ['*'] });
  expect(pulls.map(({ name }) => Number(name.split('#')[1]))).toEqual([9, 8, 7, 6, 5, 4, 3, 2, 1]);
  expect([exitCode, headline, pulls.at(-1).skipped]).toEqual([
    2,
    '8 pull requests need attention (1 from bots)',
    'its base is release',
  ]);
  expect((await run(report)).headline).toBe(
    "6 pull requests need attention; 2 more are open (--author '*' shows them)",
  );
});

test("an organisation's members are people, and are asked for once a week", async () => {
  const { world, api, run, wait } = makeBench(
    'humans: { org: acme, exceptions: deployer, always_human: guest }\nbots: [helper]',
  );
  world.members.acme = ['member', 'deployer', 'helper'];
  api.addPulls(
    ['member', 'deployer', 'helper', 'guest', 'outsider', 'me', null].map((author) => ({ author })),
  );
  const authors = async (name: string) =>
    (await run(report, { author: [name] })).pull_requests.map(({ author }) => author).sort();
  const asked = () =>
    world.requests.filter(({ query }) => query.includes('membersWithRole')).length;
  expect([await authors('@bots'), await authors('@people'), asked()]).toEqual([
    ['deployer', 'helper', 'outsider'],
    ['guest', 'me', 'member'],
    1,
  ]);
  await wait(7);
  delete world.members.acme;
  await expect(run(report)).rejects.toMatchObject({
    message: like('org.members.fresh'),
    hint: like('read:org'),
  });
});

test('filters select by base and state, and what is not on GitHub is skipped', async () => {
  const { api, run } = makeBench('filters:\n  stuck: { base: main, mergeable_state: dirty }');
  api.addPulls([{ mergeState: 'DIRTY' }, {}]);
  expect(
    await run(report, { filter: 'stuck', list: Buffer.from('acme/api\nacme/none\n/srv/other') }),
  ).toMatchObject({
    pull_requests: [{ name: 'acme/api#1' }],
    skipped: [
      { reason: like('Could not resolve') },
      { reason: like('is not on github.localhost') },
    ],
  });
});

test('a GitHub that cannot be reached fails the first check', async () => {
  const { world, run } = makeBench();
  world.inject({ fault: 'bad_gateway', times: 9 });
  await expect(run(report)).rejects.toThrow('gh.authenticated: GitHub answered 502');
});
