import { makeRepository, osvRecord } from '@codegenie/testing';
import sarifSchema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { join } from 'node:path';
import { asking, LEAF, npmProject, vulnsOf } from './advised';

const HOSTILE = '[a](1) {0} <img src=x> | `b` @all \u202E\u001B[2J';
const RECORDS = [
  osvRecord('GHSA-leaf', 'leaf', {
    fixed: '1.0.1',
    summary: HOSTILE,
    rating: 'HIGH',
    references: [{ type: 'ADVISORY', url: 'https://a.test/a b|c[d]%' }],
  }),
  osvRecord('GHSA-twig', 'twig', { fixed: '1.5.0' }),
  osvRecord('MAL-1', 'evil'),
  osvRecord('GHSA-safe', 'leaf'),
  osvRecord('GHSA-later', 'leaf'),
];
const FILES = {
  ...npmProject(
    { 'leaf@1.0.0': { direct: true }, 'evil@1.0.0': { direct: true } },
    { folder: 'my app/' },
  ),
  'loose/package.json': '{"dependencies":{"twig":"^1.0.0"}}',
  '.codegenie/config.yaml': [
    'ignore_vulnerabilities:',
    '  - { id: GHSA-safe, reason: not used, justification: vulnerable_code_not_in_execute_path }',
    '  - { id: GHSA-later, reason: next week }',
  ].join('\n'),
};

const ajv = new Ajv({ strict: false, unicodeRegExp: false });
addFormats(ajv);
const isSarif = ajv.compile(sarifSchema);

async function sarifFor(files, records = RECORDS) {
  const log = JSON.parse((await vulnsOf(files, records, { format: 'sarif' })).text);
  expect([isSarif(log), isSarif.errors]).toEqual([true, null]);
  return log.runs[0];
}

describe('SARIF', () => {
  test('has what code scanning needs', async () => {
    const { tool, results, invocations } = await sarifFor(FILES);
    expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual([
      'MAL-1',
      'GHSA-leaf',
    ]);
    expect(tool.driver.rules[1]).toMatchObject({
      shortDescription: { text: expect.stringContaining('\\[a\\](1) {{0}}') },
      properties: { tags: expect.arrayContaining(['security']), 'security-severity': '7.0' },
    });
    expect(results[1].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'my%20app/package-lock.json' },
      region: { startLine: 12, startColumn: 1, endLine: 12, endColumn: 1 },
    });
    expect(JSON.stringify(invocations)).toMatch(/no lock lists.*1 possible.*2 ignored/);
  });

  test('keeps a fingerprint when its line moves, and cites from the top of the work tree', async () => {
    const inApi = (packages) =>
      join(makeRepository(npmProject(packages, { folder: 'api/' })), 'api');
    const leaf = { 'leaf@1.0.0': { direct: true } };
    const [before] = (await sarifFor(inApi(leaf))).results;
    const [after] = (await sarifFor(inApi({ 'a@1.0.0': { direct: true }, ...leaf }))).results;
    expect(after.locations).not.toEqual(before.locations);
    expect(after.partialFingerprints).toEqual(before.partialFingerprints);
    expect(after.locations[0].physicalLocation.artifactLocation.uri).toBe('api/package-lock.json');
  });

  test('does not claim success without advisories', async () => {
    expect((await sarifFor(LEAF, [])).invocations).toMatchObject([{ executionSuccessful: false }]);
  });
});

test('OpenVEX says not_affected only where a person has', async () => {
  const ask = await asking(FILES, RECORDS);
  const { text } = await ask({ format: 'openvex' });
  const { statements, ...document } = JSON.parse(text);
  expect(Object.keys(document)).toEqual([
    '@context',
    '@id',
    'author',
    'timestamp',
    'version',
    'tooling',
  ]);
  expect(document.timestamp).toBe(RECORDS.at(-1).modified);
  expect(statements).toMatchObject([
    {
      vulnerability: { name: 'GHSA-later' },
      status: 'affected',
      status_notes: 'Ignored: next week',
    },
    {
      products: [{ subcomponents: [{ '@id': 'pkg:npm/leaf@1.0.0' }] }],
      status: 'affected',
      action_statement: 'Upgrade leaf to 1.0.1 or later',
    },
    { status: 'not_affected', justification: 'vulnerable_code_not_in_execute_path' },
    { vulnerability: { name: 'GHSA-twig' }, status: 'under_investigation' },
    { status: 'affected', action_statement: 'Remove evil' },
  ]);
  expect((await ask({ format: 'openvex' })).text).toBe(text);
});

test('an advisory’s text stays text in every format', async () => {
  const ask = await asking(FILES, RECORDS);
  for (const format of ['markdown', 'sarif', 'openvex'])
    expect((await ask({ format })).text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202E]/u);
  const { text } = await ask({ format: 'markdown' });
  expect(text).toContain('| `` [a](1) {0} <img src=x> \\| `b` @all   [2J `` |');
  expect(text).toContain('#### Possible');
});
