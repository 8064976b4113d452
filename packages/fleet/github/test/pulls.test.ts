import { createSimulator } from '@codegenie/github-simulator';
import { makeFolder } from '@codegenie/testing';
import { only, openGitHub } from '../src';

function withPull(options = {}) {
  const world = createSimulator(makeFolder());
  const pull = world.addRepository('acme/api').addPull(options);
  const github = openGitHub(world);
  return { world, pull, github, read: async () => only(await github.pulls([pull.id])) };
}

test.each([
  [
    { author: 'renovate[bot]', committer: null, signature: 'github' },
    { author: { login: 'renovate', isApp: true }, committer: null, signedBy: 'github' },
  ],
  [
    { author: 'Copilot', committer: 'me', signature: 'own' },
    { author: { login: 'copilot-swe-agent', isApp: true }, signedBy: 'committer' },
  ],
  [
    { author: 'me', committer: 'me', signature: 'invalid' },
    { author: { login: 'me', isApp: false }, signedBy: undefined },
  ],
])('a commit credited to %j says who wrote and signed it', async (credit, expected) => {
  const { pull, github } = withPull();
  pull.credits = { [pull.head.oid]: credit };
  expect(await github.commits(pull.id)).toMatchObject({ ok: true, value: [expected] });
});

test('checks that the token may not read are unreadable, and not absent', async () => {
  const { world, read } = withPull();
  world.forbidden = ['statusCheckRollup', 'checkSuites'];
  expect(await read()).toMatchObject({ value: { checks: 'UNREADABLE' } });
});

test.each([
  ['SUCCESS', { checks: 'SUCCESS', mergeStateStatus: 'CLEAN' }],
  [null, { checks: 'PENDING', mergeStateStatus: 'UNSTABLE' }],
  ['FAILURE', { checks: 'FAILURE', mergeStateStatus: 'UNSTABLE' }],
])('after a cancelled check, a later run that ends in %s decides', async (conclusion, value) => {
  const checkRuns = ['CANCELLED', conclusion].map((one) => ({ name: 'ci', conclusion: one }));
  expect(await withPull({ checkRuns }).read()).toMatchObject({ value });
});
