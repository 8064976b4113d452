import { startScheduler } from '../src/scheduler';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

const pass = (ms = 0) => jest.advanceTimersByTimeAsync(ms);

async function start() {
  const runs = [];
  const told = [];
  const scheduler = startScheduler({
    everyMs: 1000,
    run: (signal) => new Promise((resolve, reject) => runs.push({ signal, resolve, reject })),
    onOutcome: (outcome) => told.push(outcome),
    onError: (thrown) => told.push(`error ${thrown}`),
  });
  await pass();
  return { scheduler, runs, told };
}

test('counts the interval from the end of a refresh, and goes on after an error', async () => {
  const { scheduler, runs, told } = await start();
  await pass(5000);
  expect([runs.length, scheduler.isBusy]).toEqual([1, true]);
  runs[0].reject('offline');
  await pass(999);
  expect([runs.length, scheduler.isBusy]).toEqual([1, false]);
  await pass(1);
  runs[1].resolve('fine');
  await pass();
  expect(told).toEqual(['error offline', 'fine']);
});

test.each(['resolve', 'reject'])('drops a stale refresh that goes on to %s', async (ending) => {
  const { scheduler, runs, told } = await start();
  for (let click = 0; click < 3; click++) scheduler.refresh();
  await pass();
  expect(runs.map(({ signal }) => signal.aborted)).toEqual([true]);
  runs[0][ending]('stale');
  await pass();
  runs[1].resolve('latest');
  await pass();
  expect([runs.length, told]).toEqual([2, ['latest']]);
});

test('stopping waits for what is running, and nothing starts afterwards', async () => {
  const { scheduler, runs, told } = await start();
  void scheduler.stop().then(() => told.push('stopped'));
  scheduler.refresh();
  await pass();
  expect([runs[0].signal.aborted, told]).toEqual([true, []]);
  runs[0].resolve('late');
  await pass(5000);
  expect([runs.length, told, jest.getTimerCount()]).toEqual([1, ['stopped'], 0]);
});
