import { makeFolder } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from './workspace';

function fence(root: string) {
  const check = join(ROOT, 'tools/fence/check.mjs');
  const { status, stderr } = spawnSync(process.execPath, [check, root], { encoding: 'utf8' });
  return { status, breaches: stderr.split('\n').filter(Boolean) };
}

const HOLDS = { status: 0, breaches: [] };
const breached = (...texts: string[]) => ({
  status: 1,
  breaches: texts.map((text) => expect.stringContaining(text)),
});

const manifest = (name: string, tags: string[], fields = {}) =>
  JSON.stringify({ name, nx: { tags }, ...fields });
const on = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '1.0.0']));

/** A small workspace in which only the acting package uses a model, with something planted. */
function workspace({ probes = {}, app = {}, locked = {}, inputs = {}, chunks = {} }) {
  const packages = { 'node_modules/openai': {}, ...locked };
  return makeFolder({
    'package-lock.json': JSON.stringify({ packages }),
    'packages/facts/probes/package.json': manifest('probes', ['scope:know'], probes),
    'packages/agent/prompts/package.json': manifest('prompts', ['scope:act'], {
      dependencies: on('openai', 'probes'),
    }),
    'apps/cli/package.json': manifest('cli', ['scope:know', 'type:app'], app),
    'apps/cli/dist/metafile-esm.json': JSON.stringify({ inputs }),
    'apps/cli/dist/main.js': '',
    ...Object.fromEntries(
      Object.entries<string>(chunks).map(([name, code]) => [`apps/cli/dist/${name}`, code]),
    ),
  });
}

test('holds around this workspace', () => {
  expect(fence(ROOT)).toEqual(HOLDS);
});

describe('the runtime closure', () => {
  test.each([
    { when: 'a dependency', probes: { dependencies: on('openai') }, says: 'probes > openai is an' },
    { when: 'optional', probes: { optionalDependencies: on('ai') }, says: 'probes > ai is an LLM' },
    { when: 'a peer', probes: { peerDependencies: on('@langchain/core') }, says: 'core is an LLM' },
    { when: 'bundled by the app', app: { devDependencies: on('openai') }, says: 'cli > openai' },
    {
      when: 'behind acting',
      probes: { dependencies: on('prompts') },
      says: 'is an acting package',
    },
    {
      when: 'deep in nested dependencies',
      probes: { dependencies: on('a') },
      locked: {
        'node_modules/a': { dependencies: on('b') },
        'node_modules/b': {},
        'node_modules/a/node_modules/b': { dependencies: on('a', 'openai') },
      },
      says: 'probes > a > b > openai is an LLM SDK',
    },
    {
      when: 'under an alias',
      probes: { dependencies: { chat: 'npm:openai@1.0.0' } },
      locked: { 'node_modules/chat': { name: 'openai' } },
      says: 'probes > chat is an LLM SDK',
    },
  ])('has no LLM SDK that is $when', ({ says, ...planted }) => {
    expect(fence(workspace(planted))).toEqual(breached(says));
  });

  test('has nothing that the lockfile does not know', () => {
    const planted = workspace({ probes: { dependencies: on('a') } });
    expect(fence(planted)).toEqual(breached('probes > a is not in the lockfile'));
  });

  test("leaves out acting and a package's dev dependencies", () => {
    expect(fence(workspace({ probes: { devDependencies: on('openai') } }))).toEqual(HOLDS);
  });
});

describe('the bundle', () => {
  const importing = (path: string) => ({ imports: [{ path, external: true }] });

  test('has no LLM SDK or network built-in in its metafile', () => {
    const inputs = {
      '../../node_modules/a/node_modules/@anthropic-ai/sdk/index.mjs': { imports: [] },
      '../../node_modules/b/index.js': importing('https'),
      'src/c.ts': importing('node:dns/promises'),
      'src/d.ts': importing('openai'),
      '../../node_modules/@modelcontextprotocol/sdk/dist/server/stdio.js': { imports: [] },
      '../../node_modules/@modelcontextprotocol/sdk/dist/server/sse.js': { imports: [] },
      '../../node_modules/@modelcontextprotocol/server/dist/stdio.mjs': { imports: [] },
      '../../node_modules/@modelcontextprotocol/node/dist/index.mjs': { imports: [] },
    };
    expect(fence(workspace({ inputs }))).toEqual(
      breached(
        'sdk/index.mjs is part of an LLM SDK',
        'b/index.js imports https',
        'c.ts imports node:dns/promises',
        'd.ts imports openai',
        'sse.js is an MCP transport other than stdio',
        'node/dist/index.mjs is an MCP transport other than stdio',
      ),
    );
  });

  test('reaches the network nowhere in its code', () => {
    const chunks = {
      'a.js': 'fetch(u)',
      'b.js': 'var f=globalThis.fetch',
      'c.js': 'global["fetch"](u)',
      'd.js': 'new WebSocket(u)',
      'e.js': 'require("net")',
      'f.js': 'import("node:http")',
      'g.js': 'process.getBuiltinModule("tls")',
      'h.js': 'r("node:https")',
      'i.js': '/* eslint-disable */fetch(u)',
      'j.js': 'this does not parse',
      'lazy/k.mjs': 'export default fetch',
    };
    const each = Object.keys(chunks).map((name) => `dist/${name}:1`);
    expect(fence(workspace({ chunks }))).toEqual(breached(...each));
  });

  test('may use the same words for other things', () => {
    const inputs = { 'src/ai/http.ts': importing('node:fs') };
    const chunks = { 'a.js': 'git("fetch");cache.fetch(k);(fetch=>fetch())(f);has("http")' };
    expect(fence(workspace({ inputs, chunks }))).toEqual(HOLDS);
  });

  test('must exist', () => {
    const lockfile = { 'package-lock.json': '{"packages":{}}' };
    const app = { 'apps/cli/package.json': manifest('cli', ['scope:know', 'type:app']) };
    expect(fence(makeFolder({ ...lockfile, ...app }))).toEqual(breached('build the app first'));
    expect(fence(makeFolder(lockfile))).toEqual(breached('no bundle was checked'));
  });
});
