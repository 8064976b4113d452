import { makeFolder, osvFiles, osvRecord } from '@codegenie/testing';
import { join } from 'node:path';
import { cli } from './fake-host';

const REPOSITORY = makeFolder({ 'go.mod': 'module a.test/app\n\nrequire a.test/leaf v1.0.0\n' });
const flaw = (id, fields) => osvRecord(id, 'a.test/leaf', { ecosystem: 'Go', ...fields });

async function homeWith(...records) {
  const env = { HOME: makeFolder() };
  await cli(['advisories', 'import', makeFolder(osvFiles(...records))], { env });
  return (line) => cli([...line.split(' '), '-C', REPOSITORY, '--no-cache'], { env });
}

test('import says what it skipped, and status what there is', async () => {
  const store = ['--advisories', join(makeFolder(), 'new')];
  expect((await cli(['advisories', 'status', ...store])).stdout).toMatch(
    /not known[^]*update-advisories/,
  );
  const source = makeFolder({
    ...osvFiles(flaw('GO-1', { modified: '2025-01-01T00:00:00Z' })),
    'cut\u001B.json': '{',
  });
  const imported = await cli(['advisories', 'import', source, ...store], { isTTY: true });
  expect(imported.stdout).toMatch(/^Imported 1 record, skipped 1 .*\n1 advisory in /);
  expect(imported.stderr).toContain('cut\\u001b.json: it is not valid JSON');
  expect((await cli(['advisories', 'status', ...store])).stdout).toMatch(
    /\nGo +1 +2025-01-01 +old\nNot imported: npm, /,
  );
  expect(
    JSON.parse((await cli(['advisories', 'status', '--json', ...store])).stdout),
  ).toMatchObject({
    exists: true,
    advisories: 1,
    ecosystems: [{ ecosystem: 'Go', count: 1 }],
  });
  const again = await cli(['advisories', 'import', source, '--json', ...store]);
  expect(JSON.parse(again.stdout)).toMatchObject({ imported: 1, skipped: 1, advisories: 1 });
});

test.each([
  [{ rating: 'MODERATE' }, 'moderate', 7],
  [{ rating: 'MODERATE' }, 'high', 0],
  [{}, 'critical', 7],
  [{ entry: { database_specific: { informational: 'unmaintained' } } }, 'low', 0],
  [{ rating: 'CRITICAL', fixed: '1.0.0' }, 'low', 0],
  [{ ecosystem: 'npm' }, 'critical', 7],
])('a flaw with %j and --fail-on %s exits with %i', async (fields, threshold, status) => {
  const run = await homeWith(flaw('X-1', fields));
  expect((await run('vulns')).status).toBe(0);
  const gated = await run(`vulns --fail-on ${threshold}`);
  expect([gated.status, gated.stderr.includes('--fail-on')]).toEqual([status, status === 7]);
});

test('with no store, the answer names the command and passes no gate', async () => {
  const run = (...args) => cli(['vulns', '-C', REPOSITORY, '--no-cache', ...args]);
  expect((await run('--advisories', 'my store')).stdout).toMatch(
    /^Not known[^]*"codegenie-fix update-advisories --advisories 'my store'"/,
  );
  expect((await run('--strict')).status).toBe(7);
  const sarif = await run('--format', 'sarif', '--fail-on', 'critical');
  expect([sarif.status, JSON.parse(sarif.stdout).version]).toEqual([7, '2.1.0']);
  expect(sarif.stderr).toContain('Not known: ');
});

test('an advisory cannot steer the terminal', async () => {
  const run = await homeWith(flaw('X-1', { summary: 'a\u202Eb', fixed: '2.0.0' }));
  for (const line of ['vulns X-1', 'vulns --json'])
    expect((await run(line)).stdout).toContain('a\\u202eb');
});
