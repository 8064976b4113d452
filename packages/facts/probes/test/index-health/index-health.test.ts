import { run } from '../../src/index-health/run';
import { roleByFolder } from '../run-probe';

function healthOf(gaps, warnings = []) {
  const counts = { matched: 4, parsed: 1, failed: 2, tooLarge: 1, unreadable: ['b.js'] };
  const files = { listingReport: () => ({ gaps, warnings }), roleOf: roleByFolder };
  return run(
    {},
    { files, upstream: { one: { counts, output: { confidence: 'medium' } }, skipped: undefined } },
  );
}

test('reports each probe, and all that was not scanned', () => {
  const noGit = { code: 'NOT_A_GIT_REPOSITORY', message: 'no commit' };
  expect(healthOf([{ file: 'c', reason: 'submodule' }], [noGit])).toEqual({
    probes: [
      {
        name: 'one',
        files_matched: 4,
        files_parsed: 1,
        files_failed: 2,
        files_too_large: 1,
        confidence: 'medium',
      },
    ],
    not_scanned: [
      { file: 'b.js', reason: 'unreadable' },
      { file: 'c', reason: 'submodule' },
    ],
    warnings: [noGit],
    confidence: 'high',
  });
});

test.each([
  ['src', 'medium'],
  ['fixtures/x', 'high'],
])('an unreadable %s gives %s confidence', (file, confidence) => {
  expect(healthOf([{ file, reason: 'unreadable' }])).toMatchObject({ confidence });
});
