import { osvRecord } from '@codegenie/testing';
import { failureOf } from '../src/vulns';
import { asking, LEAF, npmProject, vulnsOf } from './advised';

const FLAW = osvRecord('GHSA-leaf', 'leaf', { aliases: ['CVE-2020-1'], rating: 'HIGH' });
const CONFIG = '.codegenie/config.yaml';
const ignoring = (fields) => ({
  ...LEAF,
  [CONFIG]: `ignore_vulnerabilities:\n  - id: cve-2020-1\n${fields.map((one) => `    ${one}\n`).join('')}`,
});

test('an exception holds by any alias until the day that it expires, and is counted', async () => {
  const ask = await asking(ignoring(['reason: never called', 'expires: 2030-01-02']), [FLAW]);
  const before = await ask({ time: new Date('2030-01-01T23:59:00Z') });
  expect(before).toMatchObject({
    verdict: 'no',
    findings: [],
    ignored: [{ id: 'GHSA-leaf', exception: { reason: 'never called', file: CONFIG, line: 2 } }],
  });
  expect(before.text).toContain('1 ignored');
  expect(failureOf(before, 'low')).toBeUndefined();
  const after = await ask({ time: new Date('2030-01-02T00:00:00Z') });
  expect(after.findings).toHaveLength(1);
  expect(after.text).toContain(`the exception at ${CONFIG}:2 expired on 2030-01-02`);
});

test('asked about, an ignored flaw is still a yes', async () => {
  const answer = await vulnsOf(ignoring(['reason: later']), [FLAW], { id: 'CVE-2020-1' });
  expect(answer.verdict).toBe('yes');
  expect(answer.text).toContain('ignored | later');
});

test('an exception for another package does not hold', async () => {
  const answer = await vulnsOf(ignoring(['reason: a', 'package: twig']), [FLAW]);
  expect(answer.findings).toHaveLength(1);
});

test.each([
  [[], 'without an id and a reason'],
  [['reason: " "'], 'whose reason is empty'],
  [['reason: a', 'expire: 2030-01-01'], 'unknown field "expire"'],
  [['reason: a', 'expires: 2030-02-30'], 'not a day'],
  [['reason: a', 'expires:'], 'whose expires is empty'],
  [['reason: a', 'justification: none'], 'unknown justification'],
])('refuses the entry %j', async (fields, words) => {
  await expect(vulnsOf(ignoring(fields), [FLAW])).rejects.toMatchObject({
    code: 'CONFIG_BAD_VALUE',
    message: expect.stringMatching(new RegExp(`config.yaml:2 .*${words}`)),
  });
});

describe('osv-scanner.toml', () => {
  const override = (lines) => `[[PackageOverrides]]\n${lines}\n`;

  test.each([
    ['\uFEFF[[IgnoredVulns]]\r\nid = "CVE-2020-1"\r\nreason = "a"\r\n', true],
    ['[[ignoredvulns]]\nID = "GHSA-leaf"\nignoreUntil = 2999-01-01T00:00:00Z', true],
    ['[[IgnoredVulns]]\nid = "GHSA-leaf"\nignoreUntil = 2020-01-01', false],
    ['[[IgnoredVulns]]\nreason = "no id"', false],
    [override('name = "leaf"\nversion = "1.0.0"\necosystem = "npm"\nignore = true'), true],
    [override('name = "leaf"\necosystem = "PyPI"\nignore = true'), false],
    [override('name = "leaf"\nversion = "2.0.0"\nignore = true'), false],
    [override('name = "le.*"\nnameIsRegex = true\nvulnerability.ignore = true'), true],
    [override('name = "le"\nnameIsRegex = true\nignore = true'), false],
    [override('name = "("\nnameIsRegex = true\nignore = true'), false],
    [override('group = "dev"\nignore = true'), false],
    [override('name = "leaf"\nlicense.ignore = true'), false],
    [override('name = "leaf"\nignore = true\neffectiveUntil = 2020-01-01'), false],
    ['', false],
  ])('%j ignores the finding: %s', async (text, isIgnored) => {
    const answer = await vulnsOf({ ...LEAF, 'osv-scanner.toml': text }, [FLAW]);
    expect([answer.ignored.length, answer.findings.length]).toEqual(isIgnored ? [1, 0] : [0, 1]);
  });

  test('holds in its own folder only', async () => {
    const files = {
      ...LEAF,
      ...npmProject({ 'leaf@1.0.0': { direct: true } }, { folder: 'api/' }),
      'osv-scanner.toml': '[[IgnoredVulns]]\nid = "GHSA-leaf"',
    };
    expect((await vulnsOf(files, [FLAW])).findings).toMatchObject([
      { file: 'api/package-lock.json' },
    ]);
  });

  test.each([
    '[[IgnoredVulns]\nid = "GHSA-leaf"',
    '[[IgnoredVulns]]\nid = "GHSA-leaf"\nignoreUntil = "soon"',
  ])('that is broken hides nothing, and says so: %j', async (text) => {
    const answer = await vulnsOf({ ...LEAF, 'osv-scanner.toml': text }, [FLAW]);
    expect(answer.findings).toHaveLength(1);
    expect(answer.warnings).toEqual([expect.stringMatching(/^osv-scanner.toml.* is not honoured/)]);
  });
});
