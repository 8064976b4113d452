// The server on the wire, in this process. test/binary/mcp.test.ts has the SDK's clients.
import { ANSWERS } from '@codegenie/answers/catalog';
import { openRepository } from '@codegenie/answers/repository';
import { defineProbe, type Probe } from '@codegenie/probe-contract';
import { builtInProbes } from '@codegenie/probes';
import { makeFolder, makeRepository } from '@codegenie/testing';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import * as z from 'zod';
import { runCli } from '../src/cli';
import { linesOf, pageOf } from '../src/mcp/page';

const FILES = { CODEOWNERS: '* @all\n', 'a.js': 'export const tea = 1;\n' };
const envelope = (version: string) => ({
  'io.modelcontextprotocol/protocolVersion': version,
  'io.modelcontextprotocol/clientCapabilities': {},
});

function startServer() {
  const stdin = new PassThrough();
  const stdout = new PassThrough();
  const lines = createInterface(stdout);
  const replies = [];
  lines.on('line', (line) => replies.push(JSON.parse(line)));
  const exited = runCli(['mcp', '--quiet', '-C', makeRepository(FILES)], {
    env: { HOME: makeFolder() },
    stdout,
    stderr: new PassThrough(),
    openStdin: () => stdin,
  });
  return {
    send: (message: object) => stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`),
    async close() {
      stdin.end();
      expect(await exited).toBe(0);
      stdout.end();
      await once(lines, 'close');
      return replies;
    },
  };
}

async function ask(method: string, params: object) {
  const server = startServer();
  server.send({ id: 1, method, params });
  return (await server.close())[0];
}

describe.each([
  ['an older revision', {}],
  ['2026-07-28', { _meta: envelope('2026-07-28') }],
])('in %s', (_, meta) => {
  const callTo = (name: string, input: object) => ({ ...meta, name, arguments: input });

  test('an unknown argument is refused, with those that the tool takes', async () => {
    const { result } = await ask('tools/call', callTo('impact', { paths: ['a.js'] }));
    expect(result.isError).toBe(true);
    expect(result.content[0].text).toContain(
      'impact has no argument "paths"; it takes files, since',
    );
  });

  test('an unknown tool is a protocol error', async () => {
    expect(await ask('tools/call', callTo('nope', {}))).toMatchObject({ error: { code: -32602 } });
  });

  test('show needs no probe', async () => {
    const { result } = await ask('tools/call', callTo('show', {}));
    expect(result.content[0].text).toMatch(/\(2 files[^]*javascript[^]*Give a probe .*code_map/);
  });

  test('a cancelled call stops or never starts, gets no reply, and holds up no other', async () => {
    const started = new EventTarget();
    const signals: AbortSignal[] = [];
    const endless = defineProbe({
      name: 'endless',
      schema: z.looseObject({}),
      run(_repo, { signal }) {
        signals.push(signal);
        started.dispatchEvent(new Event('run'));
        return new Promise<never>(() => undefined);
      },
    });
    (builtInProbes as Probe[]).push(endless);
    try {
      const server = startServer();
      for (const id of ['running', 'waiting'])
        server.send({ id, method: 'tools/call', params: callTo('show', { probe: 'endless' }) });
      server.send({
        id: 'next',
        method: 'tools/call',
        params: callTo('owners', { files: ['a.js'] }),
      });
      await once(started, 'run');
      for (const requestId of ['waiting', 'running'])
        server.send({ method: 'notifications/cancelled', params: { ...meta, requestId } });
      expect(await server.close()).toMatchObject([{ id: 'next', result: { isError: false } }]);
      expect(signals.map(({ reason }) => reason.message)).toEqual(['the run was cancelled']);
    } finally {
      (builtInProbes as Probe[]).pop();
    }
  });
});

test('a page takes a short rest with it, and is otherwise cut at 12,000 characters', () => {
  const pageWith = (count: number) => pageOf(Array(count).fill('x'.repeat(99)), 0).split('\n');
  expect(pageWith(130)).toHaveLength(130);
  expect(pageWith(131).slice(120)).toEqual(['[11 more lines: call again with offset 120]']);
});

test('server/discover gives the revision and the instructions', async () => {
  expect((await ask('server/discover', { _meta: envelope('2026-07-28') })).result).toMatchObject({
    resultType: 'complete',
    supportedVersions: ['2026-07-28'],
    instructions: expect.stringContaining('After editing: impact'),
  });
});

test('a revision that it does not speak is refused with those that it does', async () => {
  expect((await ask('tools/list', { _meta: envelope('2099-01-01') })).error).toMatchObject({
    code: -32022,
    data: { supported: ['2026-07-28'] },
  });
});

test('a test command that a terminal would cut reaches an agent whole', async () => {
  const files = Array.from({ length: 12 }, (_, n) => `tests/${'long_'.repeat(12)}${n}_test.py`);
  const root = makeFolder(Object.fromEntries(files.map((file) => [file, ''])));
  const repository = openRepository(root, { out: makeFolder(), home: makeFolder() });
  const answer = await ANSWERS.impact.ask(repository, { files });
  const page = pageOf(linesOf(await ANSWERS.impact.describe(answer, {})), 0);
  expect(page.split('\n')).toContain(`pytest ${files.sort().join(' ')}`);
});
