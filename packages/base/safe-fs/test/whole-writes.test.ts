import { makeFolder } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { insistOnWholeWrites } from '../src/whole-writes';

function write(fd: number) {
  const own = jest.fn((_chunk, _encoding, done) => done());
  const stream = Object.assign(new Writable({ write: own }), { fd }).on('error', () => undefined);
  insistOnWholeWrites(stream);
  return new Promise((resolve) =>
    stream.write('text', (error) => resolve({ error, isOwnWrite: own.mock.calls.length > 0 })),
  );
}

test('a file gets all of a chunk, or the write fails', async () => {
  const path = join(makeFolder(), 'out');
  const writable = fs.openSync(path, 'w');
  const readOnly = fs.openSync(path, 'r');
  await write(writable);
  expect(fs.readFileSync(path, 'utf8')).toBe('text');
  expect(await write(readOnly)).toMatchObject({ error: { code: 'EBADF' } });
  for (const fd of [writable, readOnly]) fs.closeSync(fd);
});

test('any other stream is left as it is', async () => {
  expect(await write(-1)).toMatchObject({ isOwnWrite: true });
});
