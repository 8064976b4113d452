import { makeFolder } from '@codegenie/testing';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';

const SCRIPT = `#!${process.execPath}
const results = {
  'account/read': { account: null, requiresOpenaiAuth: true },
  'account/login/start': {
    type: 'chatgptDeviceCode',
    loginId: '1',
    verificationUrl: 'https://login.example/device',
    userCode: 'ABCD-1234',
  },
};
require('node:fs').appendFileSync(__dirname + '/pids', process.pid + '\\n');
require('node:readline').createInterface(process.stdin).on('line', (line) => {
  const { id, method } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ id, result: results[method] ?? {} }));
});
`;

/** A folder with a signed-out `codex`, whose device code nobody enters. It lists its runs in `pids`. */
export function makeWaitingCodex() {
  const folder = makeFolder({ codex: SCRIPT });
  chmodSync(join(folder, 'codex'), 0o755);
  return folder;
}
