import { makeFolder, writeFiles } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isLocked, whileLocked } from '../src';

const options = { purpose: 'first job', timeoutMs: 5000 };
const lockPath = () => join(makeFolder(), 'locks/store');

test('a waiter is told who holds the lock, and gets it afterwards', async () => {
  const path = lockPath();
  const events: string[] = [];
  let second: Promise<unknown> | undefined;
  await whileLocked(path, options, async () => {
    await new Promise<void>((told) => {
      const onWait = (holder: string) => (events.push(holder), told());
      second = whileLocked(path, { ...options, onWait }, async () => events.push('second'));
    });
    events.push('first');
  });
  await second;
  expect(events).toEqual([`first job (process ${process.pid})`, 'first', 'second']);
  expect(existsSync(path)).toBe(false);
});

test('a timeout names the holder, and a failure releases the lock', async () => {
  const path = lockPath();
  const nested = whileLocked(path, options, () =>
    whileLocked(path, { purpose: 'second', timeoutMs: 0 }, async () => undefined),
  );
  await expect(nested).rejects.toMatchObject({
    code: 'LOCK_TIMEOUT',
    message: expect.stringContaining('held by first job'),
  });
  expect(isLocked(path)).toBe(false);
});

test("a dead process's lock is taken over", async () => {
  const path = lockPath();
  const [holder] = await whileLocked(path, options, async () => readdirSync(path));
  writeFiles(path, { [holder.replace(/^\d+/, String(spawnSync('true').pid))]: 'dead job' });
  expect(await whileLocked(path, { ...options, timeoutMs: 0 }, async () => 'mine')).toBe('mine');
});

test('a lock outlasts the lease of a short one', async () => {
  jest.useFakeTimers();
  const path = lockPath();
  await whileLocked(path, options, async () => {
    jest.advanceTimersByTime(3_600_000);
    expect(isLocked(path)).toBe(true);
  });
  jest.useRealTimers();
  expect(existsSync(path)).toBe(false);
});
