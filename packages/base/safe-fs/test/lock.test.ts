import { makeFolder, readTree } from '@codegenie/testing';
import { build } from 'esbuild';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { isLocked, OwnedFolder, withLock } from '../src';

const bundle = `${makeFolder()}/safe-fs.js`;
beforeAll(() =>
  build({
    entryPoints: [`${__dirname}/../src/index.ts`],
    outfile: bundle,
    bundle: true,
    platform: 'node',
    conditions: ['@codegenie/source'],
  }),
);

function start(cwd: string, script: string) {
  const prelude = `const { withLock } = require(${JSON.stringify(bundle)}), fs = require('fs');
    const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);`;
  return spawn(process.execPath, ['-e', prelude + script], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

async function startHolder(root: string) {
  const holder = start(root, `withLock('.lock', () => { fs.writeSync(1, 'held'); pause(60000); })`);
  await once(holder.stdout, 'data');
  return holder;
}

test('processes that all find a killed holder still take turns', async () => {
  const root = makeFolder({ count: '0' });
  const holder = await startHolder(root);
  const counters = [1, 2, 3, 4].map(() =>
    start(
      root,
      `(async () => {
      for (let i = 0; i < 15; i++) await withLock('.lock', () => {
        const count = Number(fs.readFileSync('count'));
        pause(2);
        fs.writeFileSync('count', String(count + 1));
      });
    })()`,
    ),
  );
  holder.kill('SIGKILL');
  const exits = await Promise.all(counters.map((child) => once(child, 'exit')));
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0, 0]);
  expect([fs.readdirSync(root), readTree(root)]).toEqual([['count'], { count: '60' }]);
});

test('a live holder is waited for and named, and a killed one is not', async () => {
  const root = makeFolder();
  const lock = `${root}/.lock`;
  const holder = await startHolder(root);
  try {
    expect(isLocked(lock)).toBe(true);
    await expect(withLock(lock, () => 1, 30)).rejects.toMatchObject({
      code: 'LOCK_TIMEOUT',
      message: expect.stringContaining(`process ${holder.pid}`),
    });
  } finally {
    holder.kill('SIGKILL');
  }
  await once(holder, 'exit');
  expect(isLocked(lock)).toBe(false);
  expect(await withLock(lock, () => 'mine', 0)).toBe('mine');
});

test.each([
  ['a file', '.lock'],
  ['junk', '.lock/junk/inside'],
  ['an expired holder from another machine', '.lock/7_1000_elsewhere_a'],
])('recovers from %s', async (_, name) => {
  expect(await withLock(`${makeFolder({ [name]: '' })}/.lock`, () => 1, 0)).toBe(1);
});

test('respects a recent holder from another machine', () => {
  expect(isLocked(makeFolder({ [`7_${Date.now()}_elsewhere_a`]: '' }))).toBe(true);
});

test('is released when the action throws', async () => {
  const folder = new OwnedFolder(makeFolder(), { names: [], proof: 'index' });
  const action = () => {
    throw new Error(`locked: ${folder.isLocked()}`);
  };
  await expect(folder.withLock(action)).rejects.toThrow('locked: true');
  expect(fs.readdirSync(folder.path)).toEqual([]);
});

test('refuses a link, and a folder that is not there', async () => {
  const root = makeFolder();
  const outside = makeFolder({ kept: '' });
  fs.symlinkSync(outside, `${root}/.lock`);
  await expect(withLock(`${root}/.lock`, () => 1)).rejects.toMatchObject({
    code: 'OUTPUT_IS_LINK',
  });
  await expect(withLock(`${root}/absent/.lock`, () => 1)).rejects.toMatchObject({
    code: 'OUTPUT_NOT_WRITABLE',
  });
  expect(readTree(outside)).toEqual({ kept: '' });
});

test('a process that could not give the lock back does not wait for itself', async () => {
  const lock = `${makeFolder()}/.lock`;
  jest.spyOn(fs, 'unlinkSync').mockImplementationOnce(() => {
    throw Object.assign(new Error('refused'), { code: 'EACCES' });
  });
  await withLock(lock, () => undefined);
  jest.restoreAllMocks();
  expect(fs.readdirSync(lock)).toHaveLength(1);
  expect(await withLock(lock, () => 'taken', 0)).toBe('taken');
  expect(fs.existsSync(lock)).toBe(false);
});
