import { dependencies } from '../../src/dependencies/probe';
import { runProbe } from '../run-probe';

test('the summary counts a main package once, and lists what ships first', async () => {
  const manifest = (fields) => JSON.stringify({ name: 'x', ...fields });
  const { schemaSlice } = await runProbe(
    dependencies,
    {
      'package.json': manifest({ devDependencies: { alpha: '^1', both: '2.0.0' } }),
      'lib/package.json': manifest({ dependencies: { both: '2.0.0' } }),
      'lib/yarn.lock': '# yarn lockfile v1\n\nstale@1:\n  version "1.0.0"\n',
      'examples/package.json': manifest({ dependencies: { shown: '1.0.0' } }),
    },
    { roleOf: (path) => (path.startsWith('examples/') ? 'example' : 'main') },
  );
  expect(schemaSlice).toEqual({
    totals: [
      { ecosystem: 'npm', packages: 3, direct: 2, runtime: 1, optional: 0, dev: 1, unknown: 1 },
    ],
    lockfiles: [
      {
        file: 'lib/yarn.lock',
        format: expect.stringContaining('yarn'),
        packages: 1,
        in_sync: false,
      },
    ],
    direct_packages: [
      { name: 'both', version: '2.0.0', scope: 'runtime', file: 'package.json', line: 1 },
      { name: 'alpha', range: '^1', scope: 'dev', file: 'package.json', line: 1 },
    ],
  });
});
