import { setFlagsFromString } from 'node:v8';
import { limitHeapGrowth } from '../src/heap-growth';

jest.mock('node:v8', () => ({ setFlagsFromString: jest.fn() }));

test("V8's flags are left alone until the process is large, and then set once", async () => {
  jest.useFakeTimers();
  const rss = jest.spyOn(process.memoryUsage, 'rss').mockReturnValue(200 * 2 ** 20);
  limitHeapGrowth();
  await jest.advanceTimersByTimeAsync(1000);
  expect(setFlagsFromString).not.toHaveBeenCalled();
  rss.mockReturnValue(300 * 2 ** 20);
  await jest.advanceTimersByTimeAsync(1000);
  expect(setFlagsFromString).toHaveBeenCalledTimes(1);
});
