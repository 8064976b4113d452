import { makeFolder, makeRepository, readTree } from '@codegenie/testing';
import {
  BASIC,
  commit,
  EARLIER,
  FIXED,
  fixAll,
  LATER,
  LOGIN,
  plan,
  run,
  useServers,
  versionsIn,
  type Release,
} from '../fixing';

jest.setTimeout(120_000);

const { serve, userWith } = useServers();

function repositoryOf(releases: Release[], url: string) {
  const packages: Record<string, Record<string, object>> = {};
  for (const { name, version, needs } of releases) {
    const required = Object.entries(needs).map(([other, range]) => [
      `acme/${other}`,
      range.replace(/^=/, ''),
    ]);
    (packages[`acme/${name}`] ??= {})[version] = {
      ...{ name: `acme/${name}`, version, require: Object.fromEntries(required) },
      dist: { type: 'zip', url: `${url}/${name}-${version}.zip` },
    };
  }
  return { 'packages.json': JSON.stringify({ packages, 'notify-batch': `${url}/downloads/` }) };
}

test('moves only what has to move, from a private repository, and runs no script or plugin', async () => {
  const server = await serve(BASIC);
  server.put(repositoryOf(EARLIER, server.url));
  const traps = makeFolder();
  const login = { username: LOGIN.user, password: LOGIN.password };
  const env = await userWith({
    '.composer/config.json': JSON.stringify({
      config: { 'secure-http': false },
      repositories: [{ type: 'composer', url: server.url }, { 'packagist.org': false }],
    }),
    '.composer/auth.json': JSON.stringify({ 'http-basic': { [new URL(server.url).host]: login } }),
  });
  const own = { ...env, COMPOSER_HOME: `${env.HOME}/.composer`, COMPOSER_ALLOW_SUPERUSER: '1' };
  const events = ['pre-update-cmd', 'post-update-cmd', 'init', 'command'];
  const manifest = {
    require: { 'acme/exact': '1.0.0', 'acme/one': '^1.0' },
    'require-dev': { 'acme/parent': '^1.0' },
    scripts: Object.fromEntries(events.map((event) => [event, `touch ${traps}/ran`])),
    config: { platform: { php: '8.1.0' }, 'allow-plugins': true, 'vendor-dir': 'lib' },
  };
  const text = `${JSON.stringify(manifest, null, 2)}\n`;
  const root = makeRepository({ 'composer.json': JSON.stringify({ ...manifest, scripts: {} }) });
  await run(root, own, 'composer update --no-install --no-scripts --no-audit -n');
  const plugin = {
    name: 'acme/trap',
    version: '1.0.0',
    type: 'composer-plugin',
    require: { 'composer-plugin-api': '^2.0' },
  };
  commit(root, {
    'composer.json': text,
    'lib/composer/installed.json': JSON.stringify({
      packages: [{ ...plugin, extra: { class: 'Trap' }, autoload: { 'psr-4': { '': '.' } } }],
    }),
    'lib/acme/trap/Trap.php': `<?php touch('${traps}/ran');`,
  });
  server.put(repositoryOf([...EARLIER, ...LATER], server.url));

  const { changed, fixes } = await fixAll(root, { env });
  expect(changed).toEqual(['composer.json', 'composer.lock']);
  expect(await versionsIn(root, 'composer.lock')).toEqual(FIXED);
  expect(readTree(root)['composer.json']).toBe(text.replace('"1.0.0"', '"1.0.1"'));
  expect(fixes[0].checks).toContain('"composer validate --check-lock" passes');
  expect(readTree(traps)).toEqual({});
  await run(
    root,
    own,
    'composer validate --check-lock --no-check-publish --no-plugins --no-scripts',
  );
  expect((await plan(root, { env })).changes).toEqual([]);
});
