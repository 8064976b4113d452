import { importAdvisories } from '@codegenie/advisories/import';
import {
  git,
  makeFolder,
  makeRepository,
  osvFiles,
  osvRecord,
  serveRegistry,
  writeFiles,
  type LoopbackRegistry,
} from '@codegenie/testing';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { runFix } from './run-fix';

let registry: LoopbackRegistry;
let env: Record<string, string>;

beforeAll(async () => {
  registry = await serveRegistry();
  registry.publish({ 'leaf@1.0.1': {}, 'leaf@1.2.0': {}, 'old@2.0.0': {} });
  // It takes the lock as it is given. The real npm is run by the system tests.
  const bin = makeFolder({ npm: '#!/bin/sh\necho 11.0.0\n' });
  chmodSync(join(bin, 'npm'), 0o755);
  env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME: makeFolder({ '.npmrc': `registry=${registry.url}` }),
  };
  const records = osvFiles(
    osvRecord('TEST-1', 'leaf', { fixed: '1.0.1', rating: 'HIGH' }),
    osvRecord('TEST-2', 'old', { fixed: '2.0.0', rating: 'LOW' }),
  );
  await importAdvisories([makeFolder(records)], join(env.HOME, '.codegenie/advisories'));
});
afterAll(() => registry.close());

function makeShop(files = {}) {
  const packages = {
    '': {},
    'node_modules/leaf': { version: '1.0.0' },
    'node_modules/old': { version: '1.0.0' },
  };
  return makeRepository({
    'package.json': '{ "dependencies": { "leaf": "1.0.0", "old": "^1.0.0" } }\n',
    'package-lock.json': `${JSON.stringify({ lockfileVersion: 3, packages }, null, 2)}\n`,
    ...files,
  });
}

const run = (root: string, ...argv: string[]) => runFix([...argv, '-C', root], { env });

test('prints a proved plan, changes nothing, and exits 2 for what is left', async () => {
  const root = makeShop();
  expect(await run(root)).toEqual({
    status: 2,
    stderr: '',
    stdout: `package-lock.json  npm 11.0.0
  leaf 1.0.0 → 1.0.1  by raising a range
    TEST-1 (high)
    package.json: leaf 1.0.0 → 1.0.1
  old 1.0.0 stays
    TEST-2 (low)
    old would go from 1.0.0 to 2.0.0, a major version
    hint: pass --allow-major
  Proved:
    ✓ no gap has appeared
    ✓ the lock agrees with its manifests
    ✓ the findings are gone
    ✓ no finding is new
    ✓ only the target and what it needs moved
    ✓ nothing was downgraded
    ✓ no source or digest changed
    ✓ "npm ci --dry-run" passes

1 of 2 findings can be fixed. --apply changes package-lock.json, package.json.
`,
  });
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
});

test('--apply makes the diff that --preview showed, and a second run has nothing to do', async () => {
  const root = makeShop();
  const { diff, applied } = JSON.parse(
    (await run(root, '--allow-major', '--preview', '--json')).stdout,
  );
  expect(applied).toBe(false);
  expect(await run(root, '--allow-major', '--apply')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('2 of 2 findings fixed.'),
  });
  expect(await run(root, '--apply')).toMatchObject({
    status: 0,
    stdout: 'No finding is left to fix.\n',
  });
  const patch = makeFolder({ diff });
  git(root, 'apply', '--reverse', join(patch, 'diff'));
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('--apply refuses an uncommitted edit', async () => {
  const root = makeShop();
  writeFiles(root, { 'package.json': '{ "dependencies": { "leaf": "1.0.0", "old": "1" } }' });
  expect(await run(root, 'TEST-1', '--apply')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('UNCOMMITTED_CHANGES'),
  });
});

test('upgrade shows its diff on a terminal, and runs a command line as the tests', async () => {
  const argv = [
    '-C',
    makeShop(),
    'upgrade',
    'leaf@1.2.0',
    '--preview',
    '--verify',
    'true && true',
    '--sandbox',
    'none',
  ];
  const { status, stdout } = await runFix(argv, { env: { ...env, NO_COLOR: '1' }, isTTY: true });
  expect(status).toBe(0);
  expect(stdout).toContain('\n+{ "dependencies": { "leaf": "1.2.0"');
  expect(stdout).toContain('true && true" passes');
  expect(stdout).toContain('1 of 1 copy can be upgraded.');
});

test('without the tool, the plan is shown with one install hint', async () => {
  const { status, stdout } = await runFix(['--allow-major', '-C', makeShop()], {
    env: { HOME: env.HOME },
  });
  expect(status).toBe(2);
  expect(stdout).toContain('planned leaf 1.0.0 → 1.0.1');
  expect(stdout.match(/hint: install npm/g)).toHaveLength(1);
});

test('an ecosystem without advisories is not known, and is no success', async () => {
  const root = makeRepository({ 'requirements.txt': 'flask==1.0\n' });
  expect(await run(root)).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^Not known: .*PyPI[^]*in what could be read\.\n$/),
  });
});

test.each([
  ['cut short', '{ "lockfileVersion": 3, "packages": {'],
  ['left in conflict', '{\n<<<<<<< HEAD\n"packages": {}\n=======\n>>>>>>> other\n}\n'],
])('a lock that was %s is no success', async (_, lock) => {
  expect(await run(makeShop({ 'package-lock.json': lock }), 'TEST-1')).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/Not known: the contents of a file.*package-lock\.json/),
  });
});

test('a broken lock among the fixtures does not spoil a success', async () => {
  const root = makeShop({ 'test/fixtures/broken/package-lock.json': '{' });
  expect(await run(root, 'TEST-1')).toMatchObject({ status: 0 });
});

test.each([
  [['upgrad', 'x'], 'did you mean "codegenie-fix upgrade"?'],
  [['upgrade', '@acme/x'], 'names no version'],
  [['--sandbox', 'none', '--preview', 'upgrade', '@acme/x'], 'names no version'],
  [['--min-severity', 'bad'], 'there is no severity "bad"'],
  [['--sandbox', 'off'], 'there is no sandbox "off"'],
  [['--verify', ' '], '--verify is empty'],
  [['--package', ''], '--package is empty'],
  [['CVE-2000-1'], 'no advisory in the store'],
])('%j is an error', async (argv, message) => {
  expect(await run(makeShop(), ...argv)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a registry that is down is named once, and nothing is said to be unfixable', async () => {
  const down = await serveRegistry();
  await down.close();
  const HOME = makeFolder({ '.npmrc': `registry=${down.url}` });
  const advisories = join(env.HOME, '.codegenie/advisories');
  const { status, stdout } = await runFix(['-C', makeShop(), '--advisories', advisories], {
    env: { ...env, HOME },
  });
  expect(status).toBe(2);
  expect(stdout.match(/cannot reach/g)).toHaveLength(1);
  expect(stdout).toContain('Nothing was tried, so it is not known what can be fixed.');
}, 30_000);
