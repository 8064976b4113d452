// The grammars are WebAssembly files beside the bundle, so only the built app shows that they load.
import { makeFolder, makeRepository } from '@codegenie/testing';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import fs from 'node:fs';
import { join } from 'node:path';
import { APP, codegenie, read, YAML } from './codegenie';

const FILES = {
  'tea.ts': 'export function brew() {}\nexport function serveTea() {\n  brew();\n}\n',
  'bread.py': 'def knead():\n    pass\n\ndef bake():\n    knead()\n',
  'Soup.java': 'class Soup {\n  void stir() {}\n  void cook() {\n    stir();\n  }\n}\n',
};
const root = makeRepository(FILES);
const client = new Client({ name: 'test', version: '1' });

beforeAll(() =>
  client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(APP, 'bin/codegenie.js'), 'mcp', '-C', root],
      env: { HOME: makeFolder() },
      stderr: 'ignore',
    }),
  ),
);
afterAll(() => client.close());

describe.each([
  { file: 'tea.ts', symbol: 'brew', line: 1, caller: 'serveTea', use: 3 },
  { file: 'bread.py', symbol: 'knead', line: 1, caller: 'bake', use: 5 },
  { file: 'Soup.java', symbol: 'stir', line: 2, caller: 'cook', use: 4 },
])('in $file', ({ file, symbol, line, caller, use }) => {
  test.each([
    ['where', { symbol }, `${file}:${line} .*${symbol}`],
    ['refs', { symbol }, `${use}\\b.*${symbol}\\(\\)`],
    ['calls', { symbol }, `${caller}.*${file}:\\d`],
    ['outline', { path: file }, `${symbol}\\(\\)[^]*${caller}\\(\\)`],
    ['context', { query: symbol }, `${file}:${line}[^]*${symbol}\\(\\)[^]*${caller}`],
  ])('%s answers as a command and as a tool', async (name, input, pattern) => {
    const expected = expect.stringMatching(new RegExp(pattern));
    expect(await codegenie([name, ...Object.values(input), '-C', root])).toMatchObject({
      status: 0,
      stdout: expected,
    });
    expect(await client.callTool({ name, arguments: input })).toMatchObject({
      isError: false,
      content: [{ text: expected }],
    });
  });
});

test('gather runs the symbols probe only if it is named, and the artifact is valid either way', async () => {
  const folder = makeRepository(FILES);
  const raw = '.codegenie/context/raw/symbols.json';
  const expectPlainGather = async () => {
    const { status, stderr } = await codegenie(['gather', folder]);
    expect(status).toBe(0);
    expect(stderr).toContain('"probe":"code_map"');
    expect(stderr).not.toContain('"probe":"symbols"');
    expect(read(folder, YAML)).not.toMatch(/^ {2}symbols:/m);
    expect(fs.existsSync(join(folder, raw))).toBe(false);
  };
  await expectPlainGather();
  const { status, stdout } = await codegenie(['gather', folder, '--probe', 'symbols', '--json']);
  expect([status, JSON.parse(stdout).probes.symbols.confidence]).toEqual([0, 'high']);
  expect(read(folder, YAML)).toMatch(/^ {2}symbols:/m);
  expect(JSON.parse(read(folder, raw)).batches.flatMap(({ files }) => files)).toHaveLength(3);
  expect(await codegenie(['audit', 'verify', folder, '--replay'])).toMatchObject({ status: 0 });
  await expectPlainGather();
});
