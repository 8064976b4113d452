import { git, makeFolder, writeFiles, type FileTree } from '@codegenie/testing';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { runCli } from '../src/cli';

export const LAUNCHER = join(__dirname, '../bin/codegenie-fleet.js');
/** Nothing is served there: git is told to read `remotes/` in its place. */
export const HOST = 'github.localhost';

export function manifest(dependencies: Record<string, string> = {}): FileTree {
  return { 'package.json': JSON.stringify({ name: 'app', dependencies }, null, 2) };
}

/** A home with clones under `~/code`, their remotes, and a fleet that is checked to leave the clones alone. */
export function makeSandbox() {
  const home = makeFolder();
  const code = join(home, 'code');
  const remotes = join(home, 'remotes');
  const config = join(home, '.config/codegenie');
  const state = join(home, '.cache/codegenie');
  const env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    HOME: home,
    GH_HOST: HOST,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  writeFiles(home, {
    '.gitconfig': `[url "file://${remotes}/"]\n\tinsteadOf = https://${HOST}/\n`,
  });
  mkdirSync(code);

  /** Commits to the remote's default branch, from a clone that the fleet does not know. */
  function push(slug: string, files: FileTree) {
    const work = makeFolder();
    git(work, 'clone', '-q', join(remotes, `${slug}.git`), '.');
    writeFiles(work, files);
    git(work, 'add', '-A');
    git(work, 'commit', '-q', '--allow-empty', '-m', 'change');
    git(work, 'push', '-q', 'origin', 'HEAD');
    return git(work, 'rev-parse', 'HEAD').trim();
  }

  function addRemote(slug: string, files?: FileTree) {
    git(home, 'init', '-q', '--bare', '-b', 'main', join(remotes, `${slug}.git`));
    return files && push(slug, files);
  }

  function addClone(slug: string, files: FileTree = manifest(), folder = slug.split('/')[1]) {
    addRemote(slug, files);
    git(home, 'clone', '-q', join(remotes, `${slug}.git`), join(code, folder));
    git(join(code, folder), 'remote', 'set-url', 'origin', `https://${HOST}/${slug}.git`);
    return join(code, folder);
  }

  /** Every byte, mode and time below `~/code`, `.git` included. */
  function fingerprint() {
    return readdirSync(code, { recursive: true, encoding: 'utf8' })
      .sort()
      .map((name) => {
        const stats = lstatSync(join(code, name));
        const content = stats.isFile()
          ? createHash('sha256')
              .update(readFileSync(join(code, name)))
              .digest('hex')
          : '';
        return `${name} ${stats.mode} ${stats.mtimeMs} ${content}`;
      });
  }

  async function fleetWith(host: { stdin?: string; isTTY?: boolean }, ...argv: string[]) {
    const before = fingerprint();
    const stdout = new PassThrough();
    const stderr = Object.assign(new PassThrough(), { isTTY: host.isTTY });
    const outputs = Promise.all([text(stdout), text(stderr)]);
    const openStdin = () => Readable.from([Buffer.from(host.stdin ?? '')]);
    const status = await runCli(argv, { env, stdout, stderr, openStdin });
    stdout.end();
    stderr.end();
    const [out, err] = await outputs;
    expect(fingerprint()).toEqual(before);
    return { status, stdout: out, stderr: err };
  }

  /** The built binary, for what needs a process of its own. */
  function start(...argv: string[]) {
    const child = spawn(process.execPath, [LAUNCHER, ...argv], { env, cwd: home });
    const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
    return {
      child,
      ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })),
    };
  }

  return {
    home,
    code,
    remotes,
    config,
    state,
    env,
    push,
    addRemote,
    addClone,
    fingerprint,
    fleetWith,
    start,
    fleet: (...argv: string[]) => fleetWith({}, ...argv),
    list: (...lines: string[]) => writeFiles(config, { 'repos.txt': `${lines.join('\n')}\n` }),
    policy: (yaml: string) => writeFiles(config, { 'fleet.yaml': yaml }),
    read: (path: string) => readFileSync(join(state, path), 'utf8'),
  };
}
