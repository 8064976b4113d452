import { makeFolder, writeFiles } from '@codegenie/testing';
import { join } from 'node:path';
import { openScannerPool, serveScans } from '../src';

const CHILD = `process.on('message', ({ name }) => {
  if (name === 'crash') process.exit(9);
  if (name === 'plugin') process.send({ error: 'bad', hint: 'remove it', isOfPlugins: true });
  else process.send({ digest: String(process.pid), commit: null, failed_probes: [] });
});`;

function requestFor(name: string, path = makeFolder()) {
  return {
    store: makeFolder(),
    key: name,
    name,
    path,
    home: makeFolder(),
    client: { version: '0', commit: null },
  };
}

test('a process serves many scans, and its crash costs one', async () => {
  const folder = makeFolder();
  writeFiles(folder, { 'child.js': CHILD });
  const pool = openScannerPool({ size: 1, script: join(folder, 'child.js'), args: [] });
  const [first, second, crash, after, plugin] = await Promise.all(
    ['a', 'b', 'crash', 'c', 'plugin'].map((name) =>
      pool.scan(requestFor(name)).then(
        ({ digest }) => digest,
        (error) => error,
      ),
    ),
  );
  await pool.close();
  expect(second).toBe(first);
  expect(crash.message).toBe('its scanning process ended with 9');
  expect(after).toMatch(/^\d+$/);
  expect(after).not.toBe(first);
  expect(plugin.code).toBe('PLUGIN_REJECTED');
});

test('the child answers each request, with an error if need be', async () => {
  const on = jest.spyOn(process, 'on').mockReturnValue(process);
  void serveScans();
  const listener = on.mock.calls.find(([event]) => event === 'message')?.[1];
  on.mockRestore();
  const { send } = process;
  const ask = (message: unknown) =>
    new Promise((resolve) => {
      process.send = (reply: unknown) => (resolve(reply), true);
      listener?.(message);
    }).finally(() => (process.send = send));
  expect(await ask(requestFor('a'))).toMatchObject({ commit: null, failed_probes: [] });
  expect(await ask(requestFor('a', join(makeFolder(), 'gone')))).toMatchObject({
    error: expect.stringContaining('gone'),
    isOfPlugins: false,
  });
  expect(await ask({})).toMatchObject({ hint: 'this is a bug' });
});
