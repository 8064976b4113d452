import { fixturesIn, SAVED_AS } from '@codegenie/testing';
import { ECOSYSTEMS } from '../src/ecosystems';
import { describeRepository, formatsRead } from './describe';

describe.each(fixturesIn('dependencies'))('$name', ({ files, expected }) => {
  test('gives what is expected', async () => {
    const found = await describeRepository(files);
    expect(found).toEqual(expected(found));
  });

  test.each(SAVED_AS)('gives the same when saved with $how', async ({ save }) => {
    expect(await describeRepository(save(files))).toEqual(await describeRepository(files));
  });

  test('survives each of its files being emptied or cut short', async () => {
    for (const [path, bytes] of Object.entries(files)) {
      for (const share of [0, 0.3, 0.6, 0.9]) {
        const { warnings } = await describeRepository({
          ...files,
          [path]: bytes.subarray(0, bytes.length * share),
        });
        const unreadable = warnings.filter(
          (warning) => /^(BAD_|EMPTY_)/.test(warning) && warning.split(/[ :]/)[1] === path,
        );
        expect(unreadable.length).toBeLessThanOrEqual(1);
      }
    }
  });
});

test('every format has a fixture', () => {
  const formats = ECOSYSTEMS.flatMap(({ files }) =>
    Object.keys({ ...files.manifests, ...files.locks }),
  );
  expect([...formatsRead].sort()).toEqual([...new Set(formats)].sort());
});
