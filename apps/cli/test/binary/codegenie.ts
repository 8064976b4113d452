import { makeFolder } from '@codegenie/testing';
import { execFileSync, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const APP = join(__dirname, '../..');
export const YAML = '.codegenie/context/repo-context.yaml';
export const SOURCES = { 'a.js': 'run();\n' };

const NOBODY = 65_534;

interface Setting extends Pick<SpawnOptions, 'uid' | 'gid' | 'cwd' | 'env'> {
  /** A script that Node runs first. */
  readonly preload?: string;
  readonly app?: string;
  readonly node?: string;
  readonly meanwhile?: (child: ChildProcess) => Promise<unknown>;
}

/** Runs the built binary, with a home folder of its own unless `env` gives one. */
export async function codegenie(argv: string[], setting: Setting = {}) {
  const { preload, app = APP, node = process.execPath, env, meanwhile, ...options } = setting;
  const flags = preload ? ['--require', join(makeFolder({ 'first.js': preload }), 'first.js')] : [];
  const child = spawn(node, [...flags, join(app, 'bin/codegenie.js'), ...argv], {
    ...options,
    env: { PATH: process.env.PATH, HOME: makeFolder(), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
    meanwhile?.(child),
  ]);
  return { status: child.exitCode, stdout, stderr };
}

/** The built app alone, without the parser that it depends on. */
export function copyOfApp() {
  const app = makeFolder();
  for (const name of ['bin', 'dist'])
    fs.cpSync(join(APP, name), join(app, name), { recursive: true });
  return app;
}

export function addParser(app: string) {
  for (const name of ['node_modules/oxc-parser', 'node_modules/@oxc-parser'])
    fs.cpSync(join(APP, '../..', name), join(app, name), { recursive: true });
}

let readableCopy: Setting | undefined;

/** Modes do not stop root, so there the folders go to an ordinary user, who runs a copy of the app. */
export function asOrdinaryUser(...folders: string[]): Setting {
  if (process.getuid?.() !== 0) return {};
  if (!readableCopy) {
    const app = copyOfApp();
    addParser(app);
    fs.copyFileSync(process.execPath, join(app, 'node'));
    execFileSync('chmod', ['-R', 'a+rX', app]);
    readableCopy = { app, node: join(app, 'node'), cwd: app, uid: NOBODY, gid: NOBODY };
  }
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, ...folders]);
  return readableCopy;
}

export function read(root: string, name: string) {
  return fs.readFileSync(join(root, name), 'utf8');
}
