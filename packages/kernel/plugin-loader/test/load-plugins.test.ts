import { err, ok } from '@codegenie/errors';
import { createRegistry, defineProbe } from '@codegenie/probe-contract';
import { makeFolder, writeFiles } from '@codegenie/testing';
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { loadPlugins, rejectionToError } from '../src';
import { apiWith, digestOf, lockedFolder, plugin } from './plugin-folder';

const resident = defineProbe({ name: 'resident', schema: z.object({}), run: () => ({}) });
const write = (files) => (root) => writeFiles(root, files);
const hex = expect.stringMatching(/^[\da-f]{64}$/);
const because = (text) => expect.stringContaining(text);
const importError = (when, api, reason, options = {}) => ({
  when: `api.mjs ${when}`,
  files: plugin('b', { api }),
  options,
  rejected: { kind: 'PluginImportError', plugin: 'b', reason: because(reason) },
});
const badLock = (text, line?) => ({
  when: `the lock is ${JSON.stringify(text)}`,
  then: write({ 'PLUGINS.lock': text }),
  rejected: {
    kind: 'LockFileMalformed',
    file: because('PLUGINS.lock'),
    reason: expect.any(String),
    line,
  },
});
const badManifest = (text, reason, line?) => ({
  when: `plugin.yaml is ${JSON.stringify(text)}`,
  files: { ...plugin('b'), 'b/plugin.yaml': text },
  rejected: { kind: 'SchemaViolation', plugin: 'b', reason: because(reason), line },
});

test.each([
  {
    when: 'a byte changed',
    then: (root) => appendFileSync(join(root, 'b/api.mjs'), ' '),
    rejected: { kind: 'IntegrityMismatch', plugin: 'b', expected: hex, actual: hex },
  },
  {
    when: 'a hidden file was added',
    then: write({ 'b/node_modules/.x/y.js': '' }),
    rejected: { kind: 'IntegrityMismatch', plugin: 'b', expected: hex, actual: hex },
  },
  {
    when: 'there is no manifest',
    files: { 'b/api.mjs': '' },
    rejected: { kind: 'MissingManifest', plugin: 'b' },
  },
  badManifest('name: b\nversion: 1\nprecedance: 1', 'did you mean "precedence"', 3),
  badManifest('name: b\nversion: 1\nscope:\n  colours: [red]', 'the keys are tasks, languages', 4),
  badManifest('name: b\nversion: 1\nprecedence: high', 'a whole number', 3),
  badManifest('name: other\nversion: 1', 'that of its folder', 1),
  badManifest('name: b', 'needs a "version"'),
  badManifest('name: b\nname: b', 'key', 2),
  {
    when: 'a plugin is not locked',
    then: write(plugin('c')),
    rejected: { kind: 'UnlockedPlugin', plugin: 'c' },
  },
  {
    when: 'there is no lock',
    then: (root) => rmSync(join(root, 'PLUGINS.lock')),
    rejected: { kind: 'UnlockedPlugin', plugin: 'a' },
  },
  {
    when: 'a folder is gone',
    then: (root) => rmSync(join(root, 'b'), { recursive: true }),
    rejected: { kind: 'MissingPluginDirectory', plugin: 'b' },
  },
  {
    when: 'a link leads out',
    then: (root) => symlinkSync('../a/api.mjs', join(root, 'b/x.mjs')),
    rejected: { kind: 'SymlinkEscape', plugin: 'b', link: 'b/x.mjs' },
  },
  {
    when: 'the folder is a link',
    then(root) {
      renameSync(join(root, 'b'), join(root, '.b'));
      symlinkSync('.b', join(root, 'b'));
    },
    rejected: { kind: 'SymlinkEscape', plugin: 'b', link: 'b' },
  },
  {
    when: 'a file is a FIFO',
    then: (root) => execFileSync('mkfifo', [join(root, 'b/pipe')]),
    rejected: { kind: 'UnreadablePlugin', plugin: 'b', file: 'b/pipe', reason: because('regular') },
  },
  {
    when: 'extends names nothing',
    files: plugin('b', { manifest: 'extends: c' }),
    rejected: { kind: 'MissingExtends', plugin: 'b', extends: 'c' },
  },
  {
    when: 'extends is circular',
    files: {
      ...plugin('b', { manifest: 'extends: [c]' }),
      ...plugin('c', { manifest: 'extends: [b]' }),
    },
    rejected: { kind: 'CircularExtends', cycle: ['b', 'c', 'b'] },
  },
  ...['[]', 'null', '"a"', '1', ''].map((text) => badLock(text)),
  badLock('{\n"a": "sha256:00"}', 2),
  badLock('{"a":', 1),
  {
    when: 'api.mjs is missing',
    files: { 'b/plugin.yaml': 'name: b\nversion: 1' },
    rejected: { kind: 'PluginImportError', plugin: 'b', reason: because('api.mjs') },
  },
  importError('throws', 'throw new Error("boom")', 'boom'),
  importError('has bad syntax', 'export default (', 'Unexpected'),
  importError('exports no function', 'export default {}', 'must be a function'),
  importError('gives no probes', 'export default () => ({})', 'must return { probes }'),
  importError(
    'misspells a setting',
    apiWith({ b: 'timeoutSecond: 1' }),
    'did you mean "timeoutSeconds"',
  ),
  importError(
    'forges a descriptor',
    'export default () => ({ probes: [{ name: "../x", load: async () => ({}) }] })',
    'bad name',
  ),
  importError(
    'imports from outside',
    apiWith({ b: '' }, 'import "../a/api.mjs";'),
    'outside its folder',
  ),
  importError('exits', 'process.exit(0)', 'exit code 0'),
  importError('spins', 'while (true) {}', 'within 4 s', { importTimeoutSeconds: 4 }),
  importError(
    'hoards memory',
    'const all = []; for (;;) all.push(new Array(1e6).fill(0.5));',
    'memory',
  ),
  {
    when: 'two plugins tie',
    files: plugin('b', { api: apiWith({ a: '' }) }),
    rejected: { kind: 'NameCollision', probe: 'a', plugins: ['a', 'b'], isBuiltIn: false },
  },
  ...['language_detection', 'resident'].map((probe) => ({
    when: `it redefines ${probe}`,
    files: plugin('b', { manifest: 'precedence: 99', api: apiWith({ [probe]: '' }) }),
    rejected: { kind: 'NameCollision', probe, plugins: ['b'], isBuiltIn: true },
  })),
])(
  'rejects, and registers nothing, when $when',
  async ({ files = plugin('b'), then, options, rejected }) => {
    const { root, lockPath } = lockedFolder({ ...plugin('a'), ...files });
    then?.(root);
    const registry = createRegistry([resident]);
    const result = await loadPlugins(root, lockPath, { registry, ...options });
    expect(result).toEqual(err(rejected));
    expect(registry.allProbes()).toEqual([resident]);
    expect(rejectionToError(result.problem)).toMatchObject({
      exitCode: 4,
      message: because(rejected.kind),
      hint: expect.stringMatching(/\w/),
    });
  },
);

test('no code runs, not even an untampered neighbour’s, unless every plugin passes', async () => {
  const markers = makeFolder();
  const marking = (name) =>
    plugin(name, {
      api: apiWith(
        { [name]: '' },
        `import fs from 'node:fs'; fs.writeFileSync(${JSON.stringify(join(markers, name))}, '');`,
      ),
    });
  const marked = () => ['a', 'b', 'c'].filter((name) => existsSync(join(markers, name)));
  const { root, lockPath } = lockedFolder({ ...marking('a'), ...marking('b'), ...marking('c') });
  writeFiles(root, { 'b/extra': '' });
  expect(await loadPlugins(root, lockPath)).toMatchObject({
    problem: { kind: 'IntegrityMismatch' },
  });
  expect(marked()).toEqual([]);
  rmSync(join(root, 'b/extra'));
  expect(await loadPlugins(root, lockPath)).toMatchObject({ ok: true });
  expect(marked()).toEqual(['a', 'b', 'c']);
});

test('reports what it loaded, and passes over files and hidden folders', async () => {
  const { root, lockPath } = lockedFolder({
    ...plugin('a', { api: apiWith({ one: '', two: '' }, 'import "./lib/x.mjs";') }),
    'a/lib/x.mjs': '',
  });
  writeFiles(root, { 'README.md': '', '.git/HEAD': '' });
  const registry = createRegistry();
  expect(await loadPlugins(root, lockPath, { registry })).toEqual(
    ok({
      totalWalked: 1,
      loaded: [
        { name: 'a', version: '1.10', digest: digestOf(join(root, 'a')), probes: ['one', 'two'] },
      ],
    }),
  );
  expect(registry.allProbes().map(({ name }) => name)).toEqual(['one', 'two']);
});

test('an empty lock and no plugins is valid', async () => {
  const root = makeFolder({ 'PLUGINS.lock': '\uFEFF{}\r\n' });
  expect(await loadPlugins(root, join(root, 'PLUGINS.lock'))).toEqual(
    ok({ loaded: [], totalWalked: 0 }),
  );
});

test('another verifier decides in place of the digest, and cannot make the loader throw', async () => {
  const { root, lockPath } = lockedFolder(plugin('a'));
  const locked = digestOf(join(root, 'a'));
  writeFiles(root, { 'a/extra': '' });
  const verify = jest.fn(() => ok(undefined));
  expect(await loadPlugins(root, lockPath, { verifier: { verify } })).toMatchObject({
    value: { loaded: [{ digest: digestOf(join(root, 'a')) }] },
  });
  expect(verify.mock.calls).toEqual([[join(root, 'a'), locked]]);
  const throwing = { verify: () => Promise.reject(new Error('no key')) };
  expect(await loadPlugins(root, lockPath, { verifier: throwing })).toMatchObject({
    problem: { reason: because('no key') },
  });
});

test('descriptors are remembered by digest and stamp', async () => {
  const log = join(makeFolder(), 'imports');
  const { root, lockPath } = lockedFolder(
    plugin('a', {
      api: apiWith(
        { a: '' },
        `import fs from 'node:fs'; fs.writeFileSync(${JSON.stringify(log)}, '');`,
      ),
    }),
  );
  const memos = new Map();
  async function imports(stamp) {
    rmSync(log, { force: true });
    const descriptorCache = {
      stamp,
      read: (name) => memos.get(name),
      write: async (name, body) => void memos.set(name, body),
    };
    expect(await loadPlugins(root, lockPath, { descriptorCache })).toMatchObject({
      value: { loaded: [{ probes: ['a'] }] },
    });
    return existsSync(log);
  }
  expect([await imports('1'), await imports('1'), await imports('2')]).toEqual([true, false, true]);
});
