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

const COMMIT = 'a1'.repeat(20);

async function jobWith(step: string) {
  const text = `on: push\r\njobs:\r\n  a:\r\n    steps:\r\n      - ${step}\r\n`;
  const { rawArtifacts } = await runProbe(ci, { '.github/workflows/a.yml': text });
  return rawArtifacts.pipelines[0].jobs[0];
}

test.each([
  [`a/b@${COMMIT} # v7`, 'v7'],
  [`'a/b@${COMMIT}'  #4.1.0 (the last for Node 16)`, '4.1.0'],
  [`a/b@${COMMIT} # tag=v4.1`, 'v4.1'],
  [`a/b@${COMMIT} # ratchet:a/b@v4`, 'v4'],
  [`a/b@${COMMIT} # 2 is too slow`, undefined],
  [`a/b@${COMMIT} # not v4 yet`, undefined],
  ['a/b@v3 # v7', undefined],
])('%s claims %s', async (uses, version) => {
  expect((await jobWith(`uses: ${uses}`)).claimed_versions).toEqual(
    version && [{ uses: `a/b@${COMMIT}`, version }],
  );
});

test.each([
  ['node-version: 22', undefined],
  ["node-version: '${{ vars.NODE }}'", [{ name: 'node', written: '${{ vars.NODE }}' }]],
  ['node-version-file: .nvmrc', [{ name: 'node', written: '.nvmrc' }]],
  ['cache: npm', [{ name: 'node', written: '' }]],
])('setup-node with %s leaves %j unresolved', async (input, unresolved) => {
  const job = await jobWith(`{ uses: actions/setup-node@v4, with: { ${input} } }`);
  expect(job.unresolved_runtimes).toEqual(unresolved);
});

test.each([
  ['the workflow', [], ['20:1']],
  ['the job', ['    env: { NODE: 22 }'], ['22:7']],
  ['a script', ['      - run: echo "NODE=$x" >> $GITHUB_ENV'], []],
])('a version in the env of %s', async (_, more, expected) => {
  const { rawArtifacts } = await runProbe(ci, {
    '.github/workflows/a.yml': [
      'env: { NODE: 20 }',
      'jobs:',
      '  a:',
      '    steps:',
      '      - uses: actions/setup-node@v4',
      "        with: { node-version: '${{ env.NODE }}' }",
      ...more,
    ].join('\n'),
  });
  expect(rawArtifacts.runtimes.map(({ version, line }) => `${version}:${line}`)).toEqual(expected);
  expect('unresolved_runtimes' in rawArtifacts.pipelines[0].jobs[0]).toBe(expected.length === 0);
});
