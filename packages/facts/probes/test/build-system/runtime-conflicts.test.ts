import { buildSystem } from '../../src/build-system/probe';
import { runtimeConflicts } from '../../src/build-system/runtime-conflicts';
import { runWithUpstream } from '../run-probe';

const projects = [
  { path: '.', workspace: null },
  { path: 'member', workspace: '.' },
  { path: 'service', workspace: null },
];

/** A pin is `file=version`, and a `+` after it makes it a floor. */
function conflicts(name, ...pins) {
  const rows = pins.map((pin) => {
    const [, file, version, floor] = /^(.*?)=(.*?)(\+?)$/.exec(pin);
    return {
      name,
      version,
      or_newer: floor === '+',
      role: file.startsWith('examples') ? 'example' : 'main',
      file,
      line: 1,
    };
  });
  return runtimeConflicts(rows, projects, new Set(['ci/a', 'ci/b'])).flatMap((conflict) =>
    conflict.pins.map(({ file }) => file),
  );
}

test.each([
  ['node', ['a=>=20', 'b=v20.11.1', 'c=20', 'd=lts/*'], []],
  ['node', ['a=>=20', 'b=18', 'c=*'], ['a', 'b']],
  ['node', ['a=20.11.1', 'member/b=22'], ['a', 'member/b']],
  ['node', ['a=20', 'service/b=22', 'examples/c=16'], []],
  ['node', ['a=22', 'ci/a=18', 'ci/b=22'], []],
  ['python', ['a=>=3.9, <4, !=3.10.*', 'b=3.12'], []],
  ['python', ['a=~=3.9', 'b===3.12.*'], []],
  ['ruby', ['a=~> 3.1.0', 'b=ruby-3.2.1'], ['a', 'b']],
  ['go', ['a=1.22+', 'b=go1.23.1', 'c=1.23'], []],
  ['go', ['a=1.24+', 'b=1.23'], ['a', 'b']],
  ['java', ['a=1.8+', 'b=temurin-21.0.2', 'c=21'], []],
  ['dotnet', ['a=net9.0+', 'b=8.0.100'], ['a', 'b']],
  ['php', ['a=^7.4|^8.0', 'b=8.2'], []],
])('%s pinned as %j clashes in %j', (name, pins, files) => {
  expect(conflicts(name, ...pins)).toEqual(files);
});

test.each([
  ['', 1],
  ['      - uses: actions/setup-dotnet@v5\n', 0],
])('CI with the further step %j has %i conflicts', async (step, count) => {
  const { rawArtifacts } = await runWithUpstream(buildSystem, {
    'global.json': '{ "sdk": { "version": "10.0.100" } }',
    '.github/workflows/a.yml': `on: push
jobs:
  a:
    steps:
      - uses: actions/setup-dotnet@v5
        with: { dotnet-version: 8.0.x }
${step}`,
  });
  expect(rawArtifacts.runtime_conflicts).toHaveLength(count);
});
