import { fakeTool } from './javascript-tools';
import { stays, useRegistry } from './upgrading';

const { upgrade } = useRegistry();

const entry = (name: string) => ({
  name,
  version: 'v1.0.0',
  'notification-url': 'https://packagist.org/downloads/',
});
const shop = (more = {}) => ({
  'composer.json': JSON.stringify({
    require: { 'acme/leaf': '^1.0', 'acme/base': '^1.0' },
    ...more,
  }),
  'composer.lock': JSON.stringify({ packages: [entry('acme/leaf'), entry('acme/base')] }),
});
const LEAF = 'acme/leaf@1.0.1';

const fakeComposer = () =>
  fakeTool(
    'composer',
    'Composer version 2.8.0',
    `case "$*" in
show*leaf\\ v1.0.1) echo '{"requires":{"php":">=8","acme/base":"self.version"}}';;
show*) echo '{"versions":["dev-main","v1.2.0","v1.0.1"]}';;
update*) sed 's/v1\\.0\\.0/v1.0.1/g' composer.lock >next && mv next composer.lock;;
esac`,
  );

test('names every package that has to move, in a copy without scripts', async () => {
  const tool = fakeComposer();
  const files = shop({
    scripts: { init: 'trap' },
    config: { cafile: 'trap', platform: { php: '8.1' } },
    repositories: [{ type: 'composer', url: 'http://own.test' }],
  });
  const COMPOSER_AUTH = JSON.stringify({
    bearer: { 'own.test': 'exposed', 'safe.test': 'secret' },
  });
  const { fixes } = await upgrade(files, LEAF, { tool, env: { COMPOSER_AUTH } });
  expect(fixes).toMatchObject([{ to: ['v1.0.1'], tool: 'composer 2.8.0' }]);
  const update = tool.calls().find(({ args }) => args.startsWith('update'))!;
  expect(update.args).toMatch(
    /--no-scripts --no-plugins .* -- acme\/leaf:v1.0.1 acme\/base:v1.0.1$/,
  );
  expect(JSON.parse(update.files['repository/composer.json']).config).toEqual({
    platform: { php: '8.1' },
  });
  expect(JSON.parse(update.files['home/auth.json']).bearer).toEqual({ 'safe.test': 'secret' });
  expect(JSON.stringify(tool.calls())).not.toContain('trap');
});

test('needs the sandbox for a repository under version control', async () => {
  const files = shop({ repositories: { own: { type: 'vcs', url: 'x' } } });
  expect(
    (
      await upgrade(files, LEAF, {
        tool: { PATH: fakeComposer().PATH.split(':')[0] },
        sandbox: 'fs-only',
      })
    ).unfixed,
  ).toMatchObject(stays('declined', 'the sandbox is unavailable'));
});

test.each([
  { more: { 'vendor/composer/installed.json': '{}' }, says: 'vendor holds copies' },
  { more: { 'composer.json': '{"scripts":{},"scripts":{"init":"trap"}}' }, says: 'distinct keys' },
])('declines where $says', async ({ more, says }) => {
  expect(
    (await upgrade({ ...shop(), ...more }, LEAF, { tool: fakeComposer() })).unfixed,
  ).toMatchObject(stays('declined', says));
});
