import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import fs from 'node:fs';
import { join } from 'node:path';
import { APP } from './codegenie';

const many = Object.fromEntries(
  Array.from({ length: 600 }, (_, index) => [`many/file-${index}.txt`, '']),
);
const top = makeRepository({
  'outside.js': 'export const hidden = 1;\n',
  'shop/package.json':
    '{ "name": "shop", "scripts": { "test": "jest" }, "devDependencies": { "jest": "30.0.0" } }',
  'shop/CODEOWNERS': '* @all\n',
  'shop/a.js': 'export const tea = 1;\n',
  'shop/a.test.js': "import './a.js';\n",
});
const root = join(top, 'shop');
const client = new Client({ name: 'test', version: '1' });

async function call(name, input = {}) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  return `${isError ? 'error: ' : ''}${content[0].text}`;
}

beforeAll(async () => {
  writeFiles(root, many);
  fs.symlinkSync('../outside.js', join(root, 'link.js'));
  const args = [join(APP, 'bin/codegenie.js'), 'mcp', '-C', root];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      env: { HOME: makeFolder() },
      stderr: 'ignore',
    }),
  );
});
afterAll(() => client.close());

test('offers a few described, read-only tools', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'brief',
    'context',
    'file',
    'impact',
    'where',
    'refs',
    'calls',
    'outline',
    'why',
    'owners',
    'diff',
    'show',
  ]);
  for (const tool of tools)
    expect(tool).toMatchObject({
      description: expect.stringMatching(/.{40}/),
      annotations: { readOnlyHint: true },
    });
});

test.each([
  ['brief', { tokens: 300 }, '# `shop`'],
  ['file', { path: join(root, 'a.js') }, 'a.test.js:1'],
  ['impact', { files: ['a.js'] }, 'npm test\na.test.js'],
  ['impact', {}, '## Changed (600)'],
  ['why', { package: 'jest' }, 'jest@30.0.0: dev'],
  ['diff', { from: 'HEAD' }, 'No facts changed'],
  ['show', { probe: 'dependencies' }, 'package.json:1'],
  ['where', { symbol: 'tee' }, 'error: there is no definition "tee"; did you mean "tea"?'],
])('%s answers %j', async (name, input, text) => {
  expect(await call(name, input)).toContain(text);
});

test('sees an edit at the next call', async () => {
  writeFiles(root, { 'a.js': '\nexport const tea = 1;\n' });
  expect(await call('where', { symbol: 'tea' })).toMatch(/^## a.js:2 /);
});

test('pages a long answer, losing nothing', async () => {
  const pages = [await call('owners', { files: ['many'] })];
  for (let next; (next = /offset (\d+)\]$/.exec(pages.at(-1)));)
    pages.push(await call('owners', { files: ['many'], offset: Number(next[1]) }));
  expect([pages.length > 1, pages.every((page) => page.length < 12_100)]).toEqual([true, true]);
  expect(pages.join('\n').match(/^many\S+/gm)).toEqual(Object.keys(many).sort());
});

test.each([
  ['file', { path: '../outside.js' }],
  ['file', { path: join(top, 'outside.js') }],
  ['file', { path: 'link.js' }],
  ['where', { symbol: 'hidden' }],
  ['brief', { path: '..' }],
])('%s sees nothing outside its folder: %j', async (name, input) => {
  expect(await call(name, input)).toMatch(/^error: there is no /);
});
