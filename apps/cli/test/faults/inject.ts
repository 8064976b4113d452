import { makeFolder } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { codegenie } from '../binary/codegenie';

/** A signal, or an error code. A full disk stays full, while a refusal happens once. */
export type Fault = 'SIGKILL' | 'SIGINT' | 'ENOSPC' | 'EACCES';

/** Counts the calls that change the disk, and strikes at one. Content is left half written. */
const INJECTOR = `
const fs = require('node:fs');
const { FAULT, FAULT_STEP, FAULT_LOG } = process.env;
const [log, writeSync] = [fs.openSync(FAULT_LOG, 'w'), fs.writeSync];
const needSpace = ['mkdirSync', 'mkdtempSync', 'openSync', 'writeFileSync', 'renameSync'];
const others = ['rmSync', 'rmdirSync', 'unlinkSync', 'chmodSync', 'fchmodSync', 'utimesSync'];
const opensToWrite = (flags) => (typeof flags === 'number' ? flags & 3 : /[wa+]/.test(flags ?? ''));
let [step, isNested] = [0, false];

function strikes(name) {
  if (FAULT !== 'ENOSPC') return step === Number(FAULT_STEP);
  return step >= Number(FAULT_STEP) && needSpace.includes(name);
}

for (const name of [...needSpace, ...others]) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (isNested || (name === 'openSync' && !opensToWrite(args[1]))) return real(...args);
    step += 1;
    isNested = true;
    try {
      writeSync(log, name + '\\n');
      if (!strikes(name)) return real(...args);
      if (FAULT !== 'SIGINT' && name === 'writeFileSync')
        real(args[0], args[1].slice(0, args[1].length / 2));
      if (!FAULT.startsWith('SIG')) throw Object.assign(new Error(FAULT), { code: FAULT });
      process.kill(process.pid, FAULT);
      return real(...args);
    } finally {
      isNested = false;
    }
  };
}`;

/** Runs the binary with `fault` at its `step`th write, from 1, and gives the writes that it tried. */
export async function withFault(argv: string[], env: object, fault: Fault, step: number) {
  const FAULT_LOG = join(makeFolder(), 'writes');
  const result = await codegenie(argv, {
    preload: INJECTOR,
    env: { ...env, FAULT: fault, FAULT_STEP: String(step), FAULT_LOG },
  });
  return { ...result, writes: fs.readFileSync(FAULT_LOG, 'utf8').split('\n').slice(0, -1) };
}

/** Temporary files and locks at any depth. */
export function leftoversIn(...folders: string[]) {
  return folders
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }))
    .filter((name) => /\.tmp$|(^|\/)\.lock$|^codegenie-/.test(name));
}
