import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import type { Git, RunResult } from '@codegenie/exec-allowlist';
import type { Diagnostic } from '@codegenie/probe-contract';
import { relative } from 'node:path';
import { decodeRecords } from './file-names';
import type { Pace } from './pace';
import { plainHeadOf } from './plain-head';
import type { Survey } from './survey';

const SUBMODULE_MODE = '160000';
const UNOPENED_FOLDER = /^warning: could not open directory '(.+)\/': /gm;

export interface GitAnswers {
  readonly commit: string | null;
  readonly tracked: readonly string[];
}

function noCommit(code: string, reason: string): Result<never, Diagnostic> {
  return err({
    code,
    message: `there is no commit because ${reason}; the folder was walked with its .gitignore rules`,
  });
}

function refusal(stderr: string): Result<never, Diagnostic> {
  return /dubious ownership|unsafe repository/.test(stderr)
    ? noCommit(
        'GIT_REFUSED',
        'git refuses a repository that another user owns (see safe.directory)',
      )
    : noCommit('GIT_FAILED', 'git could not read the repository');
}

/** Each record is `<tag> <mode> <object> <stage>\t<path>`, and a conflicted path has several. */
async function addTracked(output: Buffer, survey: Survey, pace: Pace): Promise<string[]> {
  const paths: string[] = [];
  for (const record of decodeRecords(output)) {
    const path = record.slice(record.indexOf('\t') + 1);
    if (path === paths.at(-1)) continue;
    paths.push(path);
    if (record.startsWith(SUBMODULE_MODE, 2)) survey.addGap(path, 'submodule');
    else if (!survey.addPath(path) && record.startsWith('S')) survey.addGap(path, 'sparse');
    if (pace.isDue()) await pace.rest();
  }
  return paths;
}

async function addUntracked(
  { stdout, stderr }: RunResult,
  subfolder: string,
  survey: Survey,
  pace: Pace,
): Promise<void> {
  for (const path of decodeRecords(stdout)) {
    if (path.endsWith('/')) survey.addGap(path.slice(0, -1), 'nested_repository');
    else survey.addPath(path);
    if (pace.isDue()) await pace.rest();
  }
  // Unlike the listing, these warnings name paths from the top of the work tree.
  const prefix = subfolder === '' ? '' : `${subfolder}/`;
  for (const [, folder = ''] of stderr.matchAll(UNOPENED_FOLDER)) {
    if (folder.startsWith(prefix)) survey.addGap(folder.slice(prefix.length), 'unreadable');
  }
}

/** Fills `survey` from git, or says why git is of no use here. The queries run side by side. */
export async function listWithGit(
  root: string,
  git: Git,
  survey: Survey,
  pace: Pace,
): Promise<Result<GitAnswers, Diagnostic>> {
  if (git.workTree === undefined)
    return noCommit('NOT_A_GIT_REPOSITORY', 'this is not a git repository');
  if (git.version === undefined) return noCommit('GIT_MISSING', 'git is not installed');
  const ask = (name: Parameters<Git['query']>[0]): Promise<RunResult> =>
    git.query(name).catch((error: unknown) => {
      if (error instanceof CodegenieError)
        return { exitCode: null, stdout: Buffer.alloc(0), stderr: '' };
      throw error;
    });
  const askedTracked = ask('tracked');
  const askedUntracked = ask('untracked');
  const plainHead = plainHeadOf(git.workTree);
  const askedHead = plainHead === undefined ? ask('head') : undefined;
  const inIndex = await askedTracked;
  const tracked = inIndex.exitCode === 0 ? await addTracked(inIndex.stdout, survey, pace) : [];
  const [others, head] = await Promise.all([askedUntracked, askedHead]);
  // `rev-parse` exits 1 before the first commit.
  const failed =
    [inIndex, others].find(({ exitCode }) => exitCode !== 0) ??
    (head?.exitCode === 0 || head?.exitCode === 1 ? undefined : head);
  if (failed) return refusal(failed.stderr);
  if (tracked.length === 0 && others.stdout.length === 0) {
    const { isIgnoredFolder } = await import('./walk');
    if (isIgnoredFolder(root, git.workTree))
      return noCommit('NOT_A_GIT_REPOSITORY', 'the git repository around this folder ignores it');
  }
  await addUntracked(others, relative(git.workTree, root), survey, pace);
  const commit = plainHead ?? /^[\da-f]{40,64}/.exec(head?.stdout.toString() ?? '')?.[0] ?? null;
  return ok({ commit, tracked });
}
