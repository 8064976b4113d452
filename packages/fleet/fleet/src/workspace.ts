import { CodegenieError } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { kindOf } from '@codegenie/safe-fs';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cloneAround, resolved } from './clones';
import type { Fleet } from './fleet';
import type { FleetGit } from './git';
import { markDisposable, markKept, removeIfDisposable, removeLeftoversIn } from './leftovers';
import type { Mirror } from './mirror';
import { absolutePath } from './places';
import type { Repository } from './repos/repository';
import type { RunFolder } from './runs/history';
import type { Run } from './runs/run';
import { signingOf } from './signing';

/** A disposable work tree with a repository of its own, which shares nothing with the mirror or a clone. */
export interface Workspace {
  readonly path: string;
  /** Leaves it to the user. No later run removes it. */
  keep(): void;
  /** Removes it, unless it was kept. */
  dispose(): void;
}

export interface WorkspaceContent {
  /** Once this run is over, the workspace is a leftover unless it was kept. */
  readonly owner: RunFolder;
  readonly commit: string;
  /** Branch name → commit, which it gets as `origin/<name>`. */
  readonly remoteBranches: Readonly<Record<string, string>>;
}

function rootOf({ places: { home, state }, policy }: Fleet): string {
  return resolved(absolutePath(policy.worktree_root ?? join(state, 'worktrees'), home, home));
}

/** Removes the workspaces of runs that were killed. One that was kept, or whose run is alive, stays. */
export function removeLeftovers(run: Run): Promise<void> {
  return removeLeftoversIn(rootOf(run.fleet), run);
}

/** Where a workspace goes. It is checked before anything is written: never a link, and never in a clone. */
export function workspacePath(fleet: Fleet, repository: Repository, label: string): string {
  const root = rootOf(fleet);
  const path = join(root, `${repository.key}-${label.replace(/[^\w-]/g, '_')}`);
  const clone = cloneAround(fleet, root);
  if (clone === undefined && kindOf(path) !== 'link') return path;
  const problem = clone === undefined ? 'is a symbolic link' : `is inside the clone ${clone}`;
  throw new CodegenieError(
    'OUTPUT_NOT_OURS',
    `the workspace ${path} ${problem}`,
    'give worktree_root a folder of its own',
  );
}

/** Undefined if one that was kept is still at `path`. */
export async function createWorkspace(
  git: FleetGit,
  mirror: Mirror,
  path: string,
  { owner, commit, remoteBranches }: WorkspaceContent,
): Promise<Workspace | undefined> {
  const dispose = (): void => removeIfDisposable(path);
  dispose();
  if (kindOf(path) !== 'missing') return undefined;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  markDisposable(path, owner);
  mkdirSync(path, { mode: 0o700 });
  try {
    await git.run(path, [
      'init',
      '--quiet',
      '--template=',
      ...(commit.length === 64 ? ['--object-format=sha256'] : []),
    ]);
    const specs = Object.entries(remoteBranches).map(
      ([name, tip]) => `${tip}:refs/remotes/origin/${name}`,
    );
    await git.run(path, [
      'fetch',
      '--quiet',
      '--no-tags',
      '--no-write-fetch-head',
      '--',
      mirror.path,
      commit,
      ...specs,
    ]);
    // It has no remote to download large files from, and their pointers are all that a commit holds.
    await git.run(path, ['checkout', '--quiet', '--detach', commit], {
      env: { GIT_LFS_SKIP_SMUDGE: '1' },
    });
  } catch (error) {
    dispose();
    throw error;
  }
  return { path, dispose, keep: () => markKept(path) };
}

/** Who the user commits as in this repository, which its clone's own config may decide. */
export async function identityOf(
  git: FleetGit,
  { clone }: Repository,
  elsewhere: string,
): Promise<Environment> {
  const folder = clone !== undefined && kindOf(clone) === 'folder' ? clone : elsewhere;
  const found = await git.attempt(folder, [
    '-c',
    'user.useConfigOnly=true',
    'var',
    'GIT_COMMITTER_IDENT',
  ]);
  const [, name, email] = /^(.+) <(.*)>/.exec(found.ok ? found.value : '') ?? [];
  if (name === undefined)
    throw new CodegenieError(
      'GIT_FAILED',
      'git has no name to commit under (set user.name and user.email)',
      'use "git config --global"',
    );
  return {
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
  };
}

/** Sets a workspace to commit and sign as the clone does, for us and for whoever finishes work in it. */
export async function commitAsUser(
  git: FleetGit,
  repository: Repository,
  workspace: string,
): Promise<void> {
  const identity = await identityOf(git, repository, workspace);
  const { settings } = await signingOf(git, repository, workspace);
  const all = [
    ['user.name', identity.GIT_COMMITTER_NAME ?? ''],
    ['user.email', identity.GIT_COMMITTER_EMAIL ?? ''],
    ...settings,
  ];
  // Added in order, since gpg.program and gpg.openpgp.program are two names for one setting.
  for (const setting of all) await git.run(workspace, ['config', '--local', '--add', ...setting]);
}
