import { originOf, remoteOf } from '@codegenie/remotes';
import { err, ok, type Result } from '@codegenie/errors';
import { kindOf, whileLocked, type LockOptions } from '@codegenie/safe-fs';
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { FleetGit } from './git';
import type { Repository } from './repos/repository';

export interface RemoteHead {
  /** Undefined in a repository with no commit yet. */
  readonly commit: string | undefined;
  readonly branch: string | undefined;
}

/** A bare repository of our own, so that nothing is ever fetched into a user's clone. */
export interface Mirror {
  readonly path: string;
  /**
   * Fetches a ref of the remote, and gives its commit. With `tipOnly`, history is left out unless
   * the mirror has it already. With `known`, nothing is fetched if that commit is here.
   */
  fetch(ref: string, options?: { tipOnly?: boolean; known?: string }): Promise<string>;
  /** Runs git in it. */
  git(...args: string[]): Promise<Result<string, string>>;
  /** Where a branch of the remote is now, or undefined if it has no such branch. */
  remoteTip(branch: string): Promise<Result<string | undefined, string>>;
  /** Moves a branch of the remote to `commit`, but only from `expected`; without that, only if it is new. */
  push(
    branch: string,
    commit: string,
    expected: string | undefined,
  ): Promise<Result<string, string>>;
}

const ASK_TIMEOUT_MS = 120_000;

/** For each run's lock options, the last job in line for each mirror. */
const queues = new WeakMap<LockOptions, Map<string, Promise<unknown>>>();

/** Where to fetch from. The clone's remote comes first, as it is the one that the user has access to. */
export async function urlOf(
  git: FleetGit,
  { clone, url }: Repository,
): Promise<string | undefined> {
  if (clone === undefined) return url;
  if (kindOf(join(clone, 'objects')) === 'folder' && kindOf(join(clone, 'HEAD')) === 'file')
    return clone;
  const remote = originOf(clone);
  if (!remote) return undefined;
  // git applies the clone's own `insteadOf` rules.
  const asked = await git.attempt(clone, ['remote', 'get-url', '--', remote.name]);
  const found = asked.ok ? asked.value : remote.url;
  return remoteOf(found) || found.includes(':') ? found : resolve(clone, found);
}

/** Asks the remote for its default branch. `folder` is any of ours that is not a repository. */
export async function headOf(
  git: FleetGit,
  folder: string,
  url: string,
): Promise<Result<RemoteHead, string>> {
  const listed = await git.attempt(folder, ['ls-remote', '--symref', '--', url, 'HEAD'], {
    timeoutMs: ASK_TIMEOUT_MS,
  });
  if (!listed.ok) return listed;
  const commit = /^([\da-f]{40,64})\tHEAD$/m.exec(listed.value)?.[1];
  if (commit === undefined) {
    const branches = await git.attempt(folder, ['ls-remote', '--heads', '--', url], {
      timeoutMs: ASK_TIMEOUT_MS,
    });
    if (!branches.ok) return branches;
    if (branches.value !== '')
      return err('the remote has branches, but its default one is missing');
  }
  return ok({ commit, branch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listed.value)?.[1] });
}

async function create(git: FleetGit, path: string, commit: string | undefined): Promise<void> {
  const draft = `${path}.new`;
  for (const folder of [path, draft]) rmSync(folder, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true, mode: 0o700 });
  const format = commit?.length === 64 ? ['--object-format=sha256'] : [];
  await git.run(draft, ['init', '--quiet', '--bare', '--template=', ...format]);
  renameSync(draft, path);
}

/** We hold the mirror's lock, so any lock of git's own was left by a kill. */
function clearGitLocks(path: string): void {
  const inRefs = readdirSync(join(path, 'refs'), { recursive: true, encoding: 'utf8' });
  for (const name of [...readdirSync(path), ...inRefs.map((ref) => `refs/${ref}`)])
    if (name.endsWith('.lock')) rmSync(join(path, name), { force: true });
}

/** A new repository has only the empty folders `info` and `pack` there. */
function hasObjects(path: string): boolean {
  return ['objects', 'objects/pack'].flatMap((name) => readdirSync(join(path, name))).length > 2;
}

function mirrorAt(git: FleetGit, path: string, url: string): Mirror {
  const inMirror = (...args: string[]): string[] => ['--git-dir=.', ...args];
  return {
    path,
    git: (...args) => git.attempt(path, inMirror(...args)),
    async remoteTip(branch): Promise<Result<string | undefined, string>> {
      const ref = `refs/heads/${branch}`;
      const listed = await git.attempt(path, inMirror('ls-remote', '--', url, ref), {
        timeoutMs: ASK_TIMEOUT_MS,
      });
      if (!listed.ok) return listed;
      return ok(
        listed.value
          .split('\n')
          .find((line) => line.endsWith(`\t${ref}`))
          ?.split('\t')[0],
      );
    },
    push(branch, commit, expected = ''): Promise<Result<string, string>> {
      const ref = `refs/heads/${branch}`;
      const only = ['--no-follow-tags', '--recurse-submodules=no'];
      return git.attempt(
        path,
        inMirror(
          'push',
          '--quiet',
          ...only,
          `--force-with-lease=${ref}:${expected}`,
          '--',
          url,
          `${commit}:${ref}`,
        ),
      );
    },
    async fetch(ref, { tipOnly = false, known } = {}): Promise<string> {
      const isNew = ['HEAD', 'refs', 'objects'].some(
        (name) => kindOf(join(path, name)) === 'missing',
      );
      if (isNew) await create(git, path, known);
      const isShallow = kindOf(join(path, 'shallow')) === 'file';
      // One flat name, so that a branch `a` can give way to `a/b`.
      const local = `refs/fetched/${encodeURIComponent(ref).slice(-200)}`;
      const tip = inMirror('rev-parse', '--verify', '-q', `${local}^{commit}`);
      const before = isNew || known === undefined ? undefined : await git.attempt(path, tip);
      if (before?.ok && before.value === known && (tipOnly || !isShallow)) return known;
      clearGitLocks(path);
      const hasHistory = !isShallow && hasObjects(path);
      const depth = tipOnly ? !hasHistory && '--depth=1' : isShallow && '--unshallow';
      const fetch = (...flags: string[]): string[] =>
        inMirror(
          'fetch',
          '--quiet',
          '--no-tags',
          '--no-write-fetch-head',
          ...flags,
          '--',
          url,
          `+${ref}:${local}`,
        );
      // Not every server gives a shallow copy.
      if (!depth || !(await git.attempt(path, fetch(depth))).ok) await git.run(path, fetch());
      return git.run(path, tip);
    },
  };
}

/** Gives `work` the repository's mirror in `store`, which nothing else uses meanwhile. */
export function withMirror<Value>(
  source: { git: FleetGit; store: string; repository: Repository; url: string; lock: LockOptions },
  work: (mirror: Mirror) => Promise<Value>,
): Promise<Value> {
  const path = join(source.store, 'mirrors', `${source.repository.key}.git`);
  const lockPath = join(dirname(path), `${source.repository.key}.held`);
  const take = (): Promise<Value> =>
    whileLocked(lockPath, source.lock, () => work(mirrorAt(source.git, path, source.url)));
  // A run's own jobs take turns, or it would report waiting for itself, and could time out.
  const queue = queues.get(source.lock) ?? new Map<string, Promise<unknown>>();
  const turn = (queue.get(path) ?? Promise.resolve()).then(take);
  const forget = (): undefined => undefined;
  queues.set(source.lock, queue.set(path, turn.then(forget, forget)));
  return turn;
}
