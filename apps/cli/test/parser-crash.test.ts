import { makeFolder } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const CLI = join(__dirname, '../bin/codegenie.js');

const PIECES = [
  '[',
  '["]",',
  '[/]/,',
  '[/*]*/',
  '({a:',
  '`${',
  'a+',
  'a.b().',
  '!',
  'a=>',
  'async a=>',
  'a?b:',
  'new ',
  'if(a)\n',
  'if(a)b,c;else ',
  '<a>,',
  '<a>;\n',
  '<a>b<c>,',
  'a<b,',
];

test('a file that crashes the parser or fills its memory costs one warning, and the rest are read', () => {
  const bad = {
    ...Object.fromEntries(
      PIECES.map((piece, index) => [`deep-${index}.tsx`, piece.repeat(60_000)]),
    ),
    'hidden.jsx': `x=<p>src/* {\n${'[\n'.repeat(20_000)}${']\n'.repeat(20_000)}} */</p>\n`,
    'slips.ts': 'const a;'.repeat(100_000),
  };
  const good = {
    'a.ts': "import './z';",
    'z.ts': `export const table = [${'100,'.repeat(20_000)}];`,
  };
  const root = makeFolder({ ...bad, ...good });
  const env = { PATH: process.env.PATH, HOME: makeFolder() };
  const { status } = spawnSync(process.execPath, [CLI, 'gather', root], { env });
  const map = JSON.parse(readFileSync(join(root, '.codegenie/context/raw/code_map.json'), 'utf8'));
  expect([status, map.errors]).toEqual([0, []]);
  expect(map.warnings.map(({ file }) => file)).toEqual(Object.keys(bad).sort());
  expect(map.imports).toMatchObject([{ file: 'a.ts', target: 'z.ts' }]);
  expect(map.files.at(-1)).toMatchObject({ file: 'z.ts', exports: [{ name: 'table' }] });
}, 180_000);
