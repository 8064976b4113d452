import { startNodeChild } from '@codegenie/exec-allowlist';
import { makeFolder } from '@codegenie/testing';
import { join } from 'node:path';

const HOST = join(__dirname, '../dist/plugin-host.mjs');

let host: ReturnType<typeof startNodeChild>;
afterEach(() => host.kill());

test('a host ends itself if it lost its parent before it could look', async () => {
  const folder = makeFolder();
  // To the host this is the same as being adopted: its parent is not the one that it was told of.
  const notItsParent = String(process.ppid);
  host = startNodeChild(HOST, [folder, '64', notItsParent], {
    cwd: folder,
    heapMb: 64,
    onMessage: () => undefined,
  });
  expect(await host.ended).toEqual({ exitCode: null, signal: 'SIGKILL', output: '' });
}, 20_000);
