import { makeFolder } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { APP } from './codegenie';

test('output that only partly fits in its file is an error, and no bug', () => {
  const line = 'trap "" XFSZ; ulimit -f 1; exec "$0" "$1" --help > out';
  const args = ['-c', line, process.execPath, join(APP, 'bin/codegenie.js')];
  expect(spawnSync('sh', args, { cwd: makeFolder(), encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error OUTPUT_NOT_WRITABLE: cannot write to stdout/),
  });
});
