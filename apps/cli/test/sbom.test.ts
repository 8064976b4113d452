import { makeRepository } from '@codegenie/testing';
import { cli } from './fake-host';

const FILES = {
  'package.json': '{ "name": "shop", "dependencies": { "tea": "1.0.0" } }',
  'examples/a/package.json': '{ "dependencies": { "cake": "1.0.0" } }',
};

const sbom = (flags: string[], env = {}, files: Record<string, string> = FILES) =>
  cli(['sbom', '-C', makeRepository(files), ...flags], { env });

test('prints CycloneDX with no time by default, and the same under --json', async () => {
  const { status, stdout, stderr } = await sbom([]);
  expect([status, JSON.parse(stdout).specVersion]).toEqual([0, '1.6']);
  expect(stderr).toMatch(/^Not known: the transitive npm packages.*\(package.json\).*\n$/);
  expect(stdout).not.toMatch(/timestamp|cake/);
  expect((await sbom(['--json'])).stdout).toBe(stdout);
});

test('takes a format, all roles and SOURCE_DATE_EPOCH', async () => {
  const { stdout } = await sbom(['--format', 'spdx', '--all'], { SOURCE_DATE_EPOCH: '86401' });
  expect(JSON.parse(stdout).creationInfo.created).toBe('1970-01-02T00:00:01Z');
  expect(stdout).toContain('pkg:npm/cake@1.0.0');
});

test('says that it may be incomplete when a lock is broken', async () => {
  const { status, stdout, stderr } = await sbom([], {}, { ...FILES, 'package-lock.json': '{' });
  expect([status, JSON.parse(stdout).bomFormat]).toEqual([0, 'CycloneDX']);
  expect(stderr).toContain('the SBOM may be incomplete');
});

test.each([
  [['--format', 'xml'], {}, 'use cyclonedx or spdx'],
  [[], { SOURCE_DATE_EPOCH: 'soon' }, 'whole seconds'],
])('refuses %j with %j', async (flags, env, hint) => {
  expect(await sbom(flags, env)).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(hint),
  });
});
