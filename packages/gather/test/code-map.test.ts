import { writeFiles } from '@codegenie/testing';
import oxc from 'oxc-parser';
import { artifactOf, project } from './project';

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
