import { fixturesIn } from '@codegenie/testing';
import { FORMATS } from '../../src/ci/formats';
import { ci } from '../../src/ci/probe';
import { runProbe } from '../run-probe';

test('every provider has a fixture, and none keeps the value of a variable', async () => {
  const outputs = await Promise.all(fixturesIn('ci').map(({ files }) => runProbe(ci, files)));
  const text = JSON.stringify(outputs.map(({ rawArtifacts }) => rawArtifacts));
  for (const { provider } of FORMATS) expect(text).toContain(`"provider":"${provider}"`);
  expect(text).not.toContain('loud');
});

test('ends on circular includes, extends and references', async () => {
  const { rawArtifacts } = await runProbe(ci, {
    '.gitlab-ci.yml':
      'include: b.yml\na:\n  extends: b\n  script: [make, !reference [a, script]]\n',
    'b.yml': 'include: .gitlab-ci.yml\nb:\n  extends: a\n  script: rake\n',
  });
  expect(rawArtifacts.pipelines).toMatchObject([
    { jobs: [{ commands: ['make'] }] },
    { jobs: [{ commands: ['rake'] }] },
  ]);
});

test('says why a Jenkinsfile lowers the confidence', async () => {
  expect(await runProbe(ci, { Jenkinsfile: "node { sh 'make' }" })).toMatchObject({
    confidence: 'medium',
    warnings: [{ code: 'PARTLY_READ', file: 'Jenkinsfile' }],
  });
});

test('a block of versions gives a pin for each line, also where one comes from the matrix', async () => {
  const { rawArtifacts } = await runProbe(ci, {
    '.github/workflows/a.yml': [
      'jobs:',
      '  a:',
      '    strategy: { matrix: { jdk: [8, 11] } }',
      '    steps:',
      '      - uses: actions/setup-java@v4',
      '        with:',
      '          java-version: |',
      '            ${{ matrix.jdk }}',
      '            21',
    ].join('\n'),
  });
  expect(rawArtifacts.runtimes.map(({ version, line }) => `${version}:${line}`).sort()).toEqual([
    '11:3',
    '21:9',
    '8:3',
  ]);
});
