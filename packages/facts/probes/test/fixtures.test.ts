import { sanitizeOutput } from '@codegenie/sanitizer';
import { fixturesIn, SAVED_AS } from '@codegenie/testing';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { builtInProbes } from '../src';
import { roleByFolder, runWithUpstream } from './run-probe';

// `fixtures/dependencies` is run by the lockfiles package.
const withFixtures = builtInProbes.filter(
  ({ name }) =>
    name !== 'dependencies' && existsSync(join(__dirname, '../../../../fixtures', name)),
);

describe.each(withFixtures)('$name', (probe) => {
  async function factsOf(files) {
    const output = await runWithUpstream(probe, files, { roleOf: roleByFolder });
    const { rawArtifacts, warnings } = sanitizeOutput(output, { root: '/repository' }).value;
    return {
      ...rawArtifacts,
      warnings: warnings.map(({ code, file, line }) => ({ code, file, line })),
    };
  }

  describe.each(fixturesIn(probe.name))('$name', ({ files, expected }) => {
    test('gives what is expected', async () => {
      const found = await factsOf(files);
      expect(found).toEqual(expected(found));
    });

    test.each(SAVED_AS)('gives the same when saved with $how', async ({ save }) => {
      expect(await factsOf(save(files))).toEqual(await factsOf(files));
    });

    test('survives each of its files being emptied or cut short', async () => {
      for (const [path, bytes] of Object.entries(files)) {
        for (const share of [0, 0.3, 0.6, 0.9]) {
          const { warnings } = await factsOf({
            ...files,
            [path]: bytes.subarray(0, bytes.length * share),
          });
          expect(
            warnings.filter(({ code, file }) => file === path && /^(BAD|EMPTY)_/.test(code)).length,
          ).toBeLessThanOrEqual(1);
        }
      }
    });
  });
});
