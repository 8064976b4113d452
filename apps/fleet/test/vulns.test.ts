import { defaultAdvisoriesFolder } from '@codegenie/advisories';
import { importAdvisories } from '@codegenie/advisories/import';
import { makeFolder, osvFiles, osvRecord } from '@codegenie/testing';
import { makeSandbox } from './sandbox';

const ID = 'CVE-2024-1';

function locked(versions: Record<string, string>) {
  const entries = Object.entries(versions).map(([name, version]) => [
    `node_modules/${name}`,
    { version },
  ]);
  const packages = { '': { dependencies: versions }, ...Object.fromEntries(entries) };
  return {
    'package.json': JSON.stringify({ dependencies: versions }),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
    'index.js': "require('left');\n",
  };
}

const MANY = Array.from({ length: 20 }, (_, at) => `minor-${at}`);
let box;

beforeAll(async () => {
  box = makeSandbox();
  box.addRemote('acme/api', locked({ left: '1.0.0' }));
  box.addRemote('acme/web', locked({ left: '1.5.0' }));
  box.addRemote('acme/new', locked({ left: '2.0.0' }));
  box.addRemote('acme/big', locked(Object.fromEntries(MANY.map((name) => [name, '1.0.0']))));
  box.addRemote('acme/loose', { 'package.json': '{"dependencies":{"left":">=1"}}' });
  box.addRemote('acme/quiet', {
    ...locked({ left: '1.0.0' }),
    'osv-scanner.toml': `[[IgnoredVulns]]\nid = "${ID}"\nreason = "not used"\n`,
  });
  box.list(...['api', 'web', 'new', 'big', 'loose', 'quiet'].map((name) => `acme/${name}`));
  expect((await box.fleet('gather')).status).toBe(0);
  const records = [
    osvRecord(ID, 'left', { fixed: '2.0.0', rating: 'HIGH', summary: 'Bad \x1B[2J news' }),
    ...MANY.map((name, at) => osvRecord(`LOW-${at}`, name, { fixed: '1.0.1', rating: 'LOW' })),
  ];
  await importAdvisories([makeFolder(osvFiles(...records))], defaultAdvisoriesFolder(box.home));
});

test('vulns fits one screen, worst first, and names what it could not judge', async () => {
  const { status, stdout, stderr } = await box.fleet('vulns');
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^22 findings in 3 of 6 repositories\n\nhigh +left 1.0.0, 1.5.0 → 2.0.0 +CVE-2024-1\n +- acme\/api and 1 more +package-lock.json:1 \(imported\)\nlow/,
  );
  expect(stdout).toMatch(/and 15 more upgrades.*\nPossible, in 1 repository:\n.*\n.*acme\/loose/);
  expect(stdout).toContain('1 ignored by exceptions in 1 repository (--show-ignored shows them).');
  expect(stdout.split('\n').length).toBeLessThanOrEqual(24);
  expect(stderr).toMatch(/^warning: acme\/loose: not known: the transitive npm/);
});

test('an id lists every place, and its text stays text', async () => {
  const { stdout } = await box.fleet('vulns', ID, '--show-ignored');
  expect(stdout).toMatch(/^Yes: CVE-2024-1 affects 3 of 6 repositories\nBad /);
  expect(stdout).toMatch(/acme\/api.*\n.*acme\/quiet.*imported, ignored\)\n.*acme\/web/);
  expect(stdout).not.toContain('\x1B');
  expect((await box.fleet('vulns', ID, '--repo', 'new')).stdout).toMatch(/^No: .* none of 1 /);
  expect((await box.fleet('vulns', ID, '--repo', 'loose')).stdout).toMatch(/^Not known: /);
});

test('--json has each finding with its repository', async () => {
  const answer = JSON.parse((await box.fleet('vulns', '--json', '--repo', 'api,quiet')).stdout);
  expect(answer).toMatchObject({
    format_version: 1,
    verdict: 'yes',
    findings: [{ repository: 'acme/api', id: ID, file: 'package-lock.json', reach: 'imported' }],
    ignored: [{ repository: 'acme/quiet' }],
  });
});

test.each([
  ['--fail-on high', 7],
  ['--fail-on critical', 0],
  ['--fail-on high --repo quiet', 0],
  ['--fail-on high --repo quiet --show-ignored', 7],
  ['--fail-on bad', 1],
  ['--strict', 7],
  ['left', 1],
  ['CVE-1999-1', 3],
])('vulns %s exits %i', async (words, status) => {
  expect((await box.fleet('vulns', ...words.split(' '))).status).toBe(status);
});

test('neither missing advisories nor a missing inventory passes for clean', async () => {
  const none = ['vulns', '--advisories', makeFolder()];
  const { status, stdout } = await box.fleet(...none);
  expect(status).toBe(3);
  expect(stdout).toMatch(/^Not known: .*codegenie-fix update-advisories --advisories /);
  expect((await box.fleet(...none, '--fail-on', 'critical')).status).toBe(7);
  expect(await box.fleet('vulns', '--store', makeFolder(), '--repo', 'api,web')).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/^Not known: /),
    stderr: expect.stringContaining('acme/api, acme/web: missing from the inventory'),
  });
});

test('find --vuln selects repositories, whatever they ignore', async () => {
  const find = ['find', '--vuln', ID, '--definite'];
  expect((await box.fleet(...find, '--format', 'repos')).stdout).toBe(
    'acme/api\nacme/web\nacme/quiet\n',
  );
  const [first] = JSON.parse((await box.fleet(...find, '--json')).stdout);
  expect(first).toMatchObject({ kind: 'vuln', name: 'left', vuln: ID, fixed_in: '2.0.0' });
  expect((await box.fleet(...find, '--advisories', makeFolder())).status).toBe(1);
});
