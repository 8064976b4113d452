import { writeFiles } from '@codegenie/testing';
import oxc from 'oxc-parser';
import { artifactOf, probesRun, project } from './project';

jest.mock('oxc-parser', () => ({ parseSync: jest.fn(jest.requireActual('oxc-parser').parseSync) }));

test('after one source file is edited, code_map parses exactly that file again', async () => {
  const { root, run } = project({
    'src/a.ts': "import './b';\n",
    'src/b.ts': 'export const b = 1;\n',
    'src/c.js': 'exports.c = 1;\n',
  });
  const parse = jest.mocked(oxc.parseSync);
  await run();
  expect(parse).toHaveBeenCalledTimes(3);
  parse.mockClear();
  writeFiles(root, { 'src/b.ts': "import './c';\n" });
  const { imports } = JSON.parse(artifactOf(await run())['raw/code_map.json']);
  expect(parse.mock.calls.map(([, text]) => text)).toEqual(["import './c';\n"]);
  expect(imports.map(({ target }) => target)).toEqual(['src/b.ts', 'src/c.js']);
});

test('a vendored file is no input, unless the settings make it main code', async () => {
  const { root, run } = project({
    '.codegenie/config.yaml': 'roles: { main: [vendor/ours] }\n',
    'vendor/ours/a.js': 'export const a = 1;\n',
    'vendor/theirs/b.js': 'export const b = 1;\n',
  });
  await run();
  writeFiles(root, { 'vendor/theirs/b.js': 'export const c = 22;\n' });
  expect(probesRun(await run())).toEqual([]);
  writeFiles(root, { 'vendor/ours/a.js': 'export const d = 22;\n' });
  const artifact = artifactOf(await run());
  expect(JSON.parse(artifact['raw/code_map.json']).files).toMatchObject([
    { file: 'vendor/ours/a.js', exports: [{ name: 'd' }] },
  ]);
  expect(artifact).toEqual(artifactOf(await run({ cache: false })));
});

test.each(['vendor', 'test/fixtures', 'pkg/testdata'])(
  'a .gitattributes inside %s is obeyed, and so are edits to it',
  async (folder) => {
    const attributes = (language: string) => ({
      [`${folder}/.gitattributes`]: `*.js -linguist-vendored linguist-language=${language}\n`,
    });
    const { root, run } = project({ ...attributes('Ruby'), [`${folder}/a.js`]: 'a;\n' });
    const stack = async () =>
      JSON.parse(artifactOf(await run())['raw/language_detection.json']).language_stack;
    expect(await stack()).toEqual({ primary: 'ruby', counts: { ruby: 1 } });
    writeFiles(root, attributes('Perl'));
    expect(await stack()).toEqual({ primary: 'perl', counts: { perl: 1 } });
  },
);

test('a followed file whose name looks like a credential is read all the same', async () => {
  const { run } = project({
    '.codegenie/config.yaml': 'roles: { main: [vendor] }\n',
    'vendor/a:b/TOKEN=c.js': 'export const a = 1;\n',
  });
  expect(JSON.parse(artifactOf(await run())['raw/code_map.json']).files).toMatchObject([
    { exports: [{ name: 'a' }] },
  ]);
});
