import { makeFolder } from '@codegenie/testing';
import { loadFleet, loadSetup } from '../src';

function loadWith(key: string) {
  const HOME = makeFolder({
    '.config/codegenie/fleet.yaml': `repos: { '${key}': { merge_policy: never } }`,
  });
  return loadFleet(loadSetup({ env: { HOME } }), {
    list: Buffer.from('acme/api\nacme/web'),
    repo: ['web'],
  });
}

test.each(['api', 'acme/*', 'acme/api.git', 'git@github.com:acme/api.git'])(
  'rules under "%s" are refused, since they would apply to nothing',
  (key) => {
    expect(() => loadWith(key)).toThrow("is not a repository's full name");
  },
);

test.each([
  ['ACME/api', []],
  ['elsewhere/billing', []],
  ['acme/apii', [expect.stringContaining('did you mean "acme/api"?')]],
])('rules under "%s" are doubted only if they are a near miss', (key, doubts) => {
  expect(loadWith(key).doubts).toEqual(doubts);
});
