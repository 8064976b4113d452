import { catchingSignal } from '../src';

test('the first signal aborts the work, and the next is left to end the process', async () => {
  const before = process.listeners('SIGHUP');
  const reason = await catchingSignal(async (signal) => {
    process.listeners('SIGHUP').at(-1)('SIGHUP');
    expect(process.listeners('SIGHUP')).toEqual(before);
    return signal.reason;
  });
  expect(reason).toBe('SIGHUP');
});
