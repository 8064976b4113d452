import { describeRepository } from './describe';

const read = (files) =>
  describeRepository(
    Object.fromEntries(Object.entries(files).map(([path, json]) => [path, JSON.stringify(json)])),
  );

test.each([
  [{ 'ZQ/Core': '^1', php: '^8', 'ext-zq': '*' }, 'in sync'],
  [{ 'zq/core': '^2' }, 'out of sync'],
  [{ 'zq/new': '^1' }, 'out of sync'],
  [{ 'zq/unit': '^1' }, 'out of sync'],
  [{ 'zq/ability': '^1' }, 'in sync'],
])('requiring %j leaves the lock %s', async (require, state) => {
  const { lockfiles } = await read({
    'composer.json': { require, provide: { 'zq/ability': '1.0' } },
    'composer.lock': {
      packages: [{ name: 'zq/core', version: '1.0.0' }, 'odd'],
      'packages-dev': [{ name: 'zq/unit', version: '1.0.0' }],
    },
  });
  expect(lockfiles).toEqual([`composer.lock composer-lock (2) ${state}`]);
});

test("path packages find each other through their host's repositories", async () => {
  const { projects, packages } = await read({
    'app/composer.json': {
      repositories: { libs: { type: 'path', url: '../libs/*/' } },
      require: { 'zq/a': '*' },
    },
    'app/vendor/zq/c/composer.json': { name: 'zq/c' },
    'libs/a/composer.json': { name: 'zq/a', require: { 'zq/b': '*' } },
    'libs/b/composer.json': { name: 'zq/b' },
  });
  expect(projects.map(({ path, dependsOn }) => [path, dependsOn])).toEqual([
    ['app', ['libs/a']],
    ['libs/a', ['libs/b']],
    ['libs/b', undefined],
  ]);
  expect(packages).toEqual([]);
});

test('JSON of another shape is a warning', async () => {
  const { warnings } = await read({ 'composer.json': [], 'composer.lock': {} });
  expect(warnings).toEqual(['BAD_SHAPE composer.json:1', 'BAD_SHAPE composer.lock']);
});

test.each([
  [['phpunit/phpunit'], { test: 'vendor/bin/phpunit' }],
  [
    ['phpunit/phpunit', 'pestphp/pest', 'laravel/pint', 'laravel/framework'],
    { test: 'vendor/bin/pest', lint: 'vendor/bin/pint --test', start: 'php artisan serve' },
  ],
])('requiring %j gives the commands %j', async (names, commands) => {
  const require = Object.fromEntries(names.map((name) => [name, '*']));
  const { projects } = await read({ 'composer.json': { require }, artisan: '' });
  expect(projects[0].conventionalCommands).toEqual(commands);
});
