import { makeFolder, until, writeFiles } from '@codegenie/testing';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePorts } from '../system/temporal-server';
import { tinyModel } from './tiny-model';

const AGENT = join(__dirname, '../../apps/agent/bin/codegenie-agent.js');
const KEY = 'the-right-key';
const SCHEMA = {
  type: 'object',
  additionalProperties: false,
  required: ['risk', 'safe'],
  properties: { risk: { enum: ['low', 'high'] }, safe: { type: 'boolean' } },
};

const home = makeFolder({
  'prompts/judge.schema.json': JSON.stringify(SCHEMA),
  'prompts/judge.yaml': `id: judge
version: 1
messages: [{ role: user, content: 'Judge {{change}}.' }]
output: { format: json, schema: judge.schema.json, repair_attempts: 0 }`,
});
let stop = async () => {};

async function startServer(port: string) {
  const model = join(home, 'tiny.gguf');
  writeFileSync(model, tinyModel());
  const flags = `--host 127.0.0.1 --port ${port} --api-key ${KEY} --offline --chat-template chatml -t 1 -c 2048 -np 1`;
  const server = spawn('llama-server', ['-m', model, ...flags.split(' ')], {
    env: { PATH: process.env.PATH, HOME: home },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  await once(server, 'spawn').catch(() => {
    throw new Error("llama-server is not on PATH; conda-forge's llama.cpp package has it");
  });
  let log = '';
  server.stderr.on('data', (chunk) => (log += chunk));
  const closed = once(server, 'close');
  stop = async () => void (server.kill('SIGKILL'), await closed);
  await until(async () => {
    if (server.exitCode !== null || server.signalCode)
      throw new Error(`llama-server ended\n${log}`);
    return (await fetch(`http://127.0.0.1:${port}/health`).catch(() => undefined))?.ok;
  });
}

beforeAll(async () => {
  const [port] = await freePorts(1);
  await startServer(port);
  const common = `model: tiny\nendpoint: http://127.0.0.1:${port}/v1\napi_key_env: LLAMA_KEY\nextra_params: { seed: 1 }`;
  writeFiles(home, {
    'profiles/roomy.yaml': `id: roomy\nmax_tokens: 1000\n${common}`,
    'profiles/cramped.yaml': `id: cramped\nmax_tokens: 4\n${common}`,
  });
});
afterAll(() => stop());

function judge(profile: string, key: string, ...more: string[]) {
  const flags = ['--prompts', 'prompts', '--profiles', 'profiles', '--profile', profile, ...more];
  const argv = [AGENT, 'prompt', 'run', 'judge', '--var', 'change=a typo', ...flags];
  const env = { HOME: home, LLAMA_KEY: key };
  return spawnSync(process.execPath, argv, { cwd: home, env, encoding: 'utf8' });
}

test('the schema reaches the server, since random weights give output that fits it', () => {
  const { status, stdout, stderr } = judge('roomy', KEY);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(JSON.parse(stdout)).toEqual({
    risk: expect.stringMatching(/^(?:low|high)$/),
    safe: expect.any(Boolean),
  });
});

test('an answer that is cut short is an error, and is not printed', () => {
  const { status, stdout, stderr } = judge('cramped', KEY);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/GENERATION_FAILED[^]*max_tokens/);
});

test('a wrong key is reported, and not shown', () => {
  const { status, stdout, stderr } = judge('roomy', 'a-wrong-key');
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/GENERATION_FAILED.*401/);
  expect(stderr).not.toContain('a-wrong-key');
});
