import { makeFolder } from '@codegenie/testing';
import { startNodeChild } from '../src';

function start(script: string, onMessage: (message: unknown) => void = jest.fn()) {
  const cwd = makeFolder({ 'child.js': script });
  return startNodeChild(`${cwd}/child.js`, ['one'], { cwd, heapMb: 63.5, onMessage });
}

test('exchanges JSON with a child that has a heap limit, until it is killed', async () => {
  const received: unknown[] = [];
  const child = start(
    `process.on('message', (asked) => process.send([asked, process.argv[2], ...process.execArgv]))`,
    (message) => {
      received.push(message);
      child.kill();
    },
  );
  child.send({ n: 1 });
  expect(await child.ended).toEqual({ exitCode: null, signal: 'SIGKILL', output: '' });
  child.send({ n: 2 });
  expect(received).toEqual([[{ n: 1 }, 'one', '--max-old-space-size=64']]);
});

test('keeps the exit code and only the end of the output', async () => {
  const { exitCode, output } = await start(
    `process.stderr.write('x'.repeat(5000) + 'end'); process.exitCode = 3`,
  ).ended;
  expect([exitCode, output.length, output.slice(-4)]).toEqual([3, 4096, 'xend']);
});

test('with no heap limit of its own, a child gets no flag', async () => {
  const cwd = makeFolder({ 'child.js': 'console.log(JSON.stringify(process.execArgv));' });
  const child = startNodeChild(`${cwd}/child.js`, [], { cwd, heapMb: Infinity, onMessage() {} });
  expect((await child.ended).output).toBe('[]\n');
});
