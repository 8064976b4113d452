// What the tests of every package manager but JavaScript's share: one set of releases, and a user
// whose proxy leads nowhere, so that no tool can reach a public registry.
import { applyFixes, planFixes, type FixOptions, type FlawsOf } from '@codegenie/fixes';
import { findPackages, inMemory } from '@codegenie/lockfiles';
import {
  git,
  makeFolder,
  readTree,
  serveFiles,
  writeFiles,
  type FileTree,
} from '@codegenie/testing';
import { execFile } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { ZipFile } from 'yazl';

export interface Release {
  name: string;
  version: string;
  /** `=1.0.0` or `>=1.0.0`, by name. */
  needs: Record<string, string>;
}

function releases(all: Record<string, Record<string, string>>): Release[] {
  return Object.entries(all).map(([key, needs]) => {
    const [name, version] = key.split('@');
    return { name, version, needs };
  });
}

/** What the registry has when the lock is written. */
export const EARLIER = releases({
  'leaf@1.0.0': {},
  'bystander@1.0.0': {},
  'held@1.0.0': {},
  'base@1.0.0': {},
  'exact@1.0.0': { base: '>=1.0.0' },
  'one@1.0.0': { leaf: '>=1.0.0', bystander: '>=1.0.0' },
  'parent@1.0.0': { held: '=1.0.0' },
});

/** Each fix has a newer version above it, which a plain update would take. */
export const LATER = releases({
  'leaf@1.0.1': {},
  'leaf@1.2.0': {},
  'bystander@1.2.0': {},
  'held@1.0.1': {},
  'held@1.2.0': {},
  'base@1.1.0': {},
  'extra@1.0.0': {},
  'exact@1.0.1': { base: '>=1.1.0', extra: '>=1.0.0' },
  'exact@1.2.0': {},
  'one@1.2.0': { leaf: '>=1.2.0' },
  'parent@1.1.0': { held: '>=1.0.1' },
  'parent@1.2.0': { held: '>=1.2.0' },
});

/** For a project that asks for `one`, `parent` and exactly 1.0.0 of `exact`. */
export const FIXED = {
  base: '1.1.0',
  bystander: '1.0.0',
  exact: '1.0.1',
  extra: '1.0.0',
  held: '1.0.1',
  leaf: '1.0.1',
  one: '1.0.0',
  parent: '1.1.0',
};

export const LOGIN = { user: 'user', password: 'secret-of-the-user' };
export const BASIC = `Basic ${btoa(`${LOGIN.user}:${LOGIN.password}`)}`;
export const NETRC = `machine 127.0.0.1 login ${LOGIN.user} password ${LOGIN.password}\n`;

const shortName = (name: string) => name.replace(/.*\//, '');

const flawsOf: FlawsOf = ({ name, version }) =>
  ['leaf', 'held', 'exact'].includes(shortName(name)) && version.endsWith('1.0.0')
    ? [{ id: `TEST-${shortName(name)}`, aliases: [] }]
    : [];

export function zipOf(files: Record<string, string>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(files))
    zip.addBuffer(Buffer.from(text), name, { mtime: new Date(2020, 0) });
  zip.end();
  return buffer(zip.outputStream);
}

/** Registers the servers of one test file. `proxy` gets whatever was meant for another host. */
export function useServers() {
  const open: Awaited<ReturnType<typeof serveFiles>>[] = [];
  async function serve(authorization?: string) {
    open.push(await serveFiles(authorization));
    return open[open.length - 1];
  }
  afterAll(() => Promise.all(open.map((server) => server.close())));
  async function userWith(home: FileTree = {}, more: Record<string, string> = {}) {
    const { url } = await serve();
    const proxies = { http_proxy: url, https_proxy: url, no_proxy: '127.0.0.1,localhost' };
    return { PATH: process.env.PATH, HOME: makeFolder(home), ...proxies, ...more };
  }
  return { serve, userWith };
}

const HINTS: Record<string, string> = {
  poetry: 'Install it with "pipx install poetry", or from conda-forge.',
  cargo: 'Install it with rustup, or as "rust" from conda-forge.',
  composer: 'Install it with "apt-get install composer".',
  bundle: 'Install it with "apt-get install bundler".',
};

export async function run(cwd: string, env: FixOptions['env'], command: string) {
  const [program, ...args] = command.split(' ');
  try {
    return (await promisify(execFile)(program, args, { cwd, env, timeout: 100_000 })).stdout;
  } catch (error) {
    if ((error as { code?: string }).code !== 'ENOENT') throw error;
    throw new Error(
      `${program} is not on PATH. ${HINTS[program] ?? 'Run .ci/install-programs, and put .ci/programs/bin on PATH.'}`,
      {
        cause: error,
      },
    );
  }
}

export function commit(root: string, files: FileTree = {}) {
  writeFiles(root, files);
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'Change');
}

async function packagesIn(root: string) {
  const tree = Object.entries(readTree(root)).filter(([path]) => !path.startsWith('.git/'));
  return (await findPackages(inMemory(Object.fromEntries(tree)))).packages;
}

export async function versionsIn(root: string, file: string) {
  const rows = (await packagesIn(root)).filter((row) => row.file === file);
  return Object.fromEntries(
    rows.map((row) => [shortName(row.name), row.version?.replace(/^v/, '')]),
  );
}

export async function plan(root: string, options: FixOptions) {
  const findings = [];
  for (const { ecosystem, name, version, file } of await packagesIn(root)) {
    const one = { ecosystem, name, version: version ?? '' };
    for (const flaw of await flawsOf(one)) findings.push({ ...flaw, package: one, file });
  }
  return planFixes(root, { kind: 'advisories', findings, flawsOf }, options);
}

/** Fixes every finding, or fails. */
export async function fixAll(root: string, options: FixOptions) {
  const planned = await plan(root, options);
  expect(planned.unfixed).toEqual([]);
  await applyFixes(planned, options);
  return { ...planned, changed: planned.changes.map(({ file }) => file) };
}

/** A shell script that leaves a file in `folder` if it ever runs. */
export function trapIn(folder: string) {
  return `#!/bin/sh\ntouch ${folder}/ran\nexit 1\n`;
}
