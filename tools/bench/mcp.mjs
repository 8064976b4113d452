// Times a repeated MCP call against the same command, and fails if it takes more than 0.4 of that.
// Usage: node tools/bench/mcp.mjs <repository> <symbol> <file> <package>
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ROUNDS = 7;
const GOAL = 0.4;
const BIN = join(import.meta.dirname, '../../apps/cli/bin/codegenie.js');

const [repository, symbol, file, dependency] = process.argv.slice(2);
if (dependency === undefined) {
  console.error('usage: node tools/bench/mcp.mjs <repository> <symbol> <file> <package>');
  process.exit(1);
}
const QUESTIONS = {
  refs: { symbol },
  where: { symbol },
  impact: { files: [file] },
  brief: {},
  why: { package: dependency },
};

const scratch = mkdtempSync(join(tmpdir(), 'codegenie-bench-'));
const env = { PATH: process.env.PATH, HOME: scratch };
const place = ['--quiet', '-C', repository, '--out', join(scratch, 'out')];
const client = new Client({ name: 'bench', version: '1' });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function measure(name, input) {
  const args = [BIN, name, ...Object.values(input).flat(), ...place];
  const command = () =>
    execFileSync(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  async function call() {
    const { isError, content } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
  }
  command();
  const first = await timed(call);
  const commands = [];
  const calls = [];
  // In turns, so that other load on the machine falls on both.
  for (let round = 0; round < ROUNDS; round++) {
    commands.push(await timed(command));
    calls.push(await timed(call));
  }
  return { command: median(commands), first, repeated: median(calls) };
}

try {
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp', ...place], env }),
  );
  for (const [name, input] of Object.entries(QUESTIONS)) {
    const { command, first, repeated } = await measure(name, input);
    const ratio = repeated / command;
    console.log(
      `${name}: command ${command.toFixed(0)} ms, first call ${first.toFixed(0)} ms, repeated call ${repeated.toFixed(0)} ms (${ratio.toFixed(2)})`,
    );
    if (ratio > GOAL) process.exitCode = 1;
  }
} finally {
  await client.close();
  rmSync(scratch, { recursive: true, force: true });
}
