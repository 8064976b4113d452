import { makeFolder } from '@codegenie/testing';
import { join } from 'node:path';
import { linesOf } from '../src/mcp/page';
import { cli } from './fake-host';

const READ = {
  'package.json': '{ "scripts": { "test": "jest" } }',
  'a.js': 'export const a = 1;\n',
  'a.test.js': "import './a';",
};
const UNREAD = { ...READ, 'Manifest.toml': '' };

const ask = (line: string, files: Record<string, string> = UNREAD) =>
  cli([...line.split(' '), '-C', makeFolder(files)]);

test.each([
  ['show', 'stdout'],
  ['show dependencies', 'stdout'],
  ['brief', 'stdout'],
  ['file a.js', 'stdout'],
  [`report -o ${join(makeFolder(), 'report.html')}`, 'stdout'],
  ['sbom', 'stderr'],
  ['impact a.js --format paths', 'stderr'],
])('%s names a gap on %s, and --strict makes that exit 7', async (line, stream) => {
  const told = { [stream]: expect.stringMatching(/Not known: .*Manifest\.toml/) };
  expect(await ask(line)).toMatchObject({ status: 0, ...told });
  expect(await ask(`${line} --strict`)).toMatchObject({ status: 7, ...told });
  const quiet = await ask(`${line} --strict`, READ);
  expect([quiet.status, /not known/i.test(quiet.stdout + quiet.stderr)]).toEqual([0, false]);
});

test('what is for a machine stays clean, and says that it is incomplete where it can', async () => {
  expect((await ask('impact a.js --format paths')).stdout).toBe('a.test.js\n');
  expect(JSON.parse((await ask('sbom')).stdout).compositions).toMatchObject([
    { aggregate: 'incomplete' },
  ]);
  expect(JSON.parse((await ask('show --json')).stdout).gaps).toMatchObject([
    { kind: 'unread_format', file: 'Manifest.toml' },
  ]);
});

test('a package that may be in a gap fails the look-up, with the gaps', async () => {
  expect(await ask('why tea')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/not known whether "tea" is here[^]*Manifest\.toml/),
  });
  const { status, stdout } = await ask('why tea --json --strict');
  expect([status, JSON.parse(stdout).gaps.length]).toEqual([7, 1]);
  expect(await ask('why tea --strict', READ)).toMatchObject({ status: 1 });
});

test('an agent gets the gaps on the first page', () => {
  const sections = ['Imported by', 'Not known: a'].map((title) => ({ title, rows: [] }));
  expect(linesOf(sections)).toEqual(['## Not known: a', '## Imported by']);
});

test('a broken example or test input does not fail gather --strict, and broken code does', async () => {
  const gather = async (file: string) =>
    (await cli(['gather', makeFolder({ ...READ, [file]: 'import {;' }), '--strict'])).status;
  expect(await gather('playground/a.js')).toBe(0);
  expect(await gather('test/errors/brace/input.js')).toBe(0);
  expect(await gather('src/b.js')).toBe(7);
});
