import { ownership } from '../../src/ownership/probe';
import { compileOwnership } from '../../src/ownership/match';
import { runProbe } from '../run-probe';

test.each([
  ['*', ['a', 'x/y/a'], []],
  ['*.js', ['a.js', 'x/a.js'], ['a.jsx']],
  ['docs/*', ['docs/a'], ['docs/x/a', 'x/docs/a']],
  ['apps/', ['apps/a', 'x/apps/y/a'], ['apps', 'myapps/a']],
  ['/lib/net', ['lib/net', 'lib/net/x/a'], ['lib/network/a', 'x/lib/net/a']],
  ['**/logs', ['logs/a', 'x/logs/y/a'], ['logsx/a']],
  ['/app/[id]/', ['app/[id]/a'], ['app/i/a']],
  ['a\\ b/{c,d}', ['a b/{c,d}'], ['a b/c']],
])('on GitHub, %s', (pattern, owned, unowned) => {
  const decide = compileOwnership([{ pattern, owners: ['@a'], section: null }], 'github');
  expect([...owned, ...unowned].filter((path) => decide(path).length > 0)).toEqual(owned);
});

test('GitHub skips a line that it cannot read, and so do we, with a warning', async () => {
  const { rawArtifacts, warnings } = await runProbe(ownership, {
    'docs/CODEOWNERS': '* @a # not @b\n!x @c\n*.js nobody\n',
    'a.js': '',
  });
  expect(rawArtifacts).toMatchObject({
    dialect: 'github',
    owners: [{ name: '@a', files: 2 }],
    unowned: 0,
  });
  expect(warnings.map(({ line }) => line)).toEqual([2, 3]);
});

test.each([
  [{ CODEOWNERS: '[Docs]\n' }, 'gitlab'],
  [{ CODEOWNERS: '', '.gitlab-ci.yml': '' }, 'gitlab'],
  [{ '.github/CODEOWNERS': '', '.gitlab/CODEOWNERS': '' }, 'github'],
  [{ CODEOWNERS: null }, null],
  [{ a: '' }, null],
])('the dialect of %j is %s', async (tree, dialect) => {
  expect((await runProbe(ownership, tree)).rawArtifacts).toMatchObject({
    dialect,
    unowned: Object.keys(tree).length,
  });
});
