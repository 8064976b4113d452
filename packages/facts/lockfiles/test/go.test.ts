import { describeRepository } from './describe';

test.each([
  ['require a.test/x v1.0.0//indirect', 'a.test/x@v1.0.0 runtime transitive'],
  ['require(\n`a.test/x` "v1.0.0"\n) // indirect', 'a.test/x@v1.0.0 runtime direct'],
  ['require a.test/x v1.0.0\ntool a.test/x/cmd', 'a.test/x@v1.0.0 runtime direct'],
  ['require a.test/x v1.0.0\nretract [v1.0.0, v1.1.0]', 'a.test/x@v1.0.0 runtime direct'],
  ['require a.test/x v1.0.0\nreplace a.test/x => ../outside', 'a.test/x@? runtime direct'],
  ['require a.test/x v1.0.0\nreplace a.test/x => ./missing', 'a.test/x@? runtime direct'],
])('reads %j', async (text, expected) => {
  const { packages, warnings } = await describeRepository({ 'go.mod': `module m\n${text}` });
  expect(packages[0]?.split(' go.mod')[0]).toBe(expected);
  expect(warnings).toEqual([]);
});

test.each([
  ['go.mod', '// nothing', 'EMPTY_FILE go.mod'],
  ['go.mod', 'go 1.24', 'BAD_SHAPE go.mod'],
  ['go.mod', 'module m\nrequire (\na.test/x v1.0.0', 'BAD_SYNTAX go.mod:2'],
  ['go.mod', 'module m\nrequire a.test/x', 'BAD_SYNTAX go.mod:2'],
  ['go.mod', 'module m\nreplace a.test/x =>', 'BAD_SYNTAX go.mod:2'],
  ['go.work', 'module m', 'BAD_SHAPE go.work'],
])('warns of a %s that holds %j', async (file, text, warning) => {
  expect((await describeRepository({ [file]: text })).warnings).toEqual([warning]);
});

test('a module at the root of a workspace is one project', async () => {
  const { projects } = await describeRepository({
    'go.work': 'go 1.24\ntoolchain default\nuse .',
    'go.mod': 'module m\ngo 1.22',
  });
  expect(projects).toHaveLength(1);
  expect(projects[0].runtimes).toEqual(['go 1.22 or newer go.mod:2', 'go 1.24 or newer go.work:1']);
});
