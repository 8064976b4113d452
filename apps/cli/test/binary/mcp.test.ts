import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { Client as CurrentClient } from '@modelcontextprotocol/client';
import { StdioClientTransport as CurrentTransport } from '@modelcontextprotocol/client/stdio';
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

function serverFor(folder: string) {
  const args = [join(APP, 'bin/codegenie.js'), 'mcp', '-C', folder];
  return {
    command: process.execPath,
    args,
    env: { HOME: makeFolder() },
    stderr: 'ignore' as const,
  };
}

async function call(name, input = {}) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  return `${isError ? 'error: ' : ''}${content[0].text}`;
}

beforeAll(async () => {
  writeFiles(root, many);
  fs.symlinkSync('../outside.js', join(root, 'link.js'));
  await client.connect(new StdioClientTransport(serverFor(root)));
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
    'vulns',
    'owners',
    'diff',
    'show',
  ]);
  for (const tool of tools)
    expect(tool).toMatchObject({
      description: expect.stringMatching(/.{40}/),
      annotations: { readOnlyHint: true },
      inputSchema: { additionalProperties: false },
    });
});

test('its instructions say when to call each tool', async () => {
  for (const { name } of (await client.listTools()).tools)
    expect(client.getInstructions()).toMatch(new RegExp(`\\b${name}\\b`));
});

test.each([
  ['legacy', '2025-11-25'],
  ['auto', '2026-07-28'],
  [{ pin: '2026-07-28' }, '2026-07-28'],
] as const)("the SDK's second major version, in mode %j, speaks %s", async (mode, revision) => {
  const current = new CurrentClient(
    { name: 'test', version: '1' },
    { versionNegotiation: { mode } },
  );
  await current.connect(new CurrentTransport(serverFor(root)));
  try {
    expect(current.getNegotiatedProtocolVersion()).toBe(revision);
    expect((await current.listTools()).tools).toHaveLength(13);
    expect(
      await current.callTool({ name: 'owners', arguments: { files: ['a.js'] } }),
    ).toMatchObject({
      content: [{ text: expect.stringContaining('@all') }],
    });
    await expect(current.callTool({ name: 'nope' })).rejects.toMatchObject({ code: -32602 });
  } finally {
    await current.close();
  }
});

test('a context of the default size is one page', async () => {
  const functions = Array.from(
    { length: 400 },
    (_, index) => `export function brew${index}() {\n  brew0();\n}\n`,
  );
  writeFiles(root, {
    'brew.js': functions.join('').replaceAll('brew0();', `brew0(${'1, '.repeat(90)});`),
  });
  const page = await call('context', { query: 'brew' });
  fs.rmSync(join(root, 'brew.js'));
  expect(page.length).toBeGreaterThan(11_000);
  expect(page).not.toContain('call again with offset');
});

test.each([
  ['brief', { tokens: 300 }, '# `shop`'],
  ['file', { path: join(root, 'a.js') }, 'a.test.js:1'],
  ['impact', { files: ['a.js'] }, '## Commands\nnpx jest --runTestsByPath a.test.js'],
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
