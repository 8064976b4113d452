import { writeFiles } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { makeHosted } from '../../apps/fleet/test/hosted';

/** Without the right to leave the network, it takes a user namespace. */
export const UNSHARE = spawnSync('unshare', ['-n', 'true']).status === 0 ? '-n' : '-rn';

/** The built binary and the real `gh`, which has no network and reaches the simulator by its socket. */
export async function makeRealFleet(host?: string) {
  const box = await makeHosted({ standIn: false, host });
  const script = `#!/bin/sh\nPATH='${box.env.PATH}' exec unshare ${UNSHARE} gh "$@"\n`;
  writeFiles(box.home, { 'bin/gh': script });
  chmodSync(join(box.home, 'bin/gh'), 0o755);
  box.env.PATH = join(box.home, 'bin') + delimiter + box.env.PATH;

  /** Fails if a byte of any clone has changed by the end. `prepare` is given a way to kill the run. */
  async function runWith(
    prepare: (kill: () => Promise<unknown>, pid: number) => void,
    ...argv: string[]
  ) {
    const before = box.fingerprint();
    const { child, ended } = box.start(...argv);
    prepare(() => (child.kill('SIGKILL'), ended), child.pid ?? NaN);
    const result = await ended;
    expect(box.fingerprint()).toEqual(before);
    return result;
  }

  return { ...box, runWith, fleet: (...argv: string[]) => runWith(() => undefined, ...argv) };
}
