import { originOf, type FleetGit } from '@codegenie/fleet';
import { isInside, kindOf, readFile, realPathOf } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { isRebuildable } from './rebuildable';

const OPERATIONS = [
  'rebase-merge',
  'rebase-apply',
  'MERGE_HEAD',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  'BISECT_LOG',
  'sequencer',
  'index.lock',
];

export interface Worktree {
  readonly path: string;
  readonly commit: string;
  readonly branch: string | undefined;
  /** Why it has to stay, whatever became of its branch. */
  readonly hold: string | undefined;
}

export interface LocalBranch {
  readonly name: string;
  readonly commit: string;
  /** The name of the remote's branch that it tracks. */
  readonly upstream: string | undefined;
}

export interface Survey {
  readonly worktrees: readonly Worktree[];
  readonly branches: readonly LocalBranch[];
  /** Branches that a rebase or a bisection will return to. */
  readonly busy: readonly string[];
}

export interface SurveyOptions {
  readonly includeUntracked: boolean;
}

/** What is ignored counts too: it may be the only copy of a `.env`, or of a database. */
async function unsavedIn(
  git: FleetGit,
  path: string,
  { includeUntracked }: SurveyOptions,
): Promise<string | undefined> {
  const status = await git.run(path, [
    'status',
    '--porcelain',
    '-z',
    '--ignored=matching',
    '--untracked-files=normal',
    '--ignore-submodules=none',
  ]);
  const records = status
    .split('\0')
    .filter((record) => record !== '')
    .filter((record) => !(record.startsWith('!! ') && isRebuildable(path, record.slice(3))));
  if (records.some((record) => !/^(?:\?\?|!!) /.test(record))) return 'it has uncommitted changes';
  if (records[0] !== undefined && !includeUntracked)
    return `it has files that git does not track, such as ${records[0].slice(3)}`;
  // Only a repository is listed as a folder. Even in an ignored folder, its commits may be nowhere else.
  const [inner] = (await git.run(path, ['ls-files', '--others', '-z', '--', '*/'])).split('\0');
  if (inner) return `the repository ${inner} is inside it`;
  const flags = await git.run(path, ['ls-files', '-v', '-z']);
  const hidden = flags
    .split('\0')
    .find((record) => /^[a-zS] /.test(record) && kindOf(join(path, record.slice(2))) !== 'missing');
  return hidden === undefined
    ? undefined
    : `git was told not to look for changes in ${hidden.slice(2)}`;
}

function branchesHeldIn(gitFolder: string): string[] {
  return ['rebase-merge/head-name', 'rebase-apply/head-name', 'BISECT_START'].flatMap((name) => {
    const read = readFile(join(gitFolder, name), 4096);
    return read.ok ? [String(read.value).trim().replace('refs/heads/', '')] : [];
  });
}

async function inspectWorktree(
  git: FleetGit,
  block: string,
  known: { clone: string; paths: string[]; isPrimary: boolean },
  options: SurveyOptions,
): Promise<Worktree & { busy: string[] }> {
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}(?: (.*))?$`, 'm').exec(block)?.[1];
  const path = field('worktree') ?? '';
  const branch = field('branch')?.replace('refs/heads/', '');
  const gitFolder = await git.attempt(path, ['rev-parse', '--absolute-git-dir']);
  const real = realPathOf(path) ?? path;
  const holds: [boolean, string][] = [
    [known.isPrimary || real === known.clone, 'it is the clone itself'],
    [/^locked/m.test(block), 'it is locked'],
    [!gitFolder.ok, 'its folder is missing'],
    [
      gitFolder.ok && OPERATIONS.some((name) => kindOf(join(gitFolder.value, name)) !== 'missing'),
      'a git operation is under way',
    ],
    [branch === undefined, 'it is on no branch'],
    [isInside(real, process.cwd()), 'this command was run in it'],
    [
      known.paths.some((other) => other !== path && isInside(path, other)),
      'another worktree is inside it',
    ],
  ];
  const hold = holds.find(([applies]) => applies)?.[1] ?? (await unsavedIn(git, path, options));
  return {
    path,
    commit: field('HEAD') ?? '',
    branch,
    hold,
    busy: gitFolder.ok ? branchesHeldIn(gitFolder.value) : [],
  };
}

/** Only reads: git is told to take no optional lock, so even the index stays as it is. */
export async function surveyClone(
  git: FleetGit,
  clone: string,
  options: SurveyOptions,
): Promise<Survey> {
  const blocks = (await git.run(clone, ['worktree', 'list', '--porcelain'])).trim().split('\n\n');
  const paths = blocks.map((block) => /^worktree (.*)/.exec(block)?.[1] ?? '');
  const worktrees = [];
  for (const [index, block] of blocks.entries())
    worktrees.push(
      await inspectWorktree(git, block, { clone, paths, isPrimary: index === 0 }, options),
    );
  const format =
    '--format=%(refname:lstrip=2) %(objectname) %(upstream:remotename) %(upstream:remoteref) %(symref)';
  const lines = (await git.run(clone, ['for-each-ref', format, 'refs/heads']))
    .split('\n')
    .filter(Boolean);
  const branches = lines.flatMap((line) => {
    const [name = '', commit = '', remote, ref = '', symbolic] = line.split(' ');
    return symbolic
      ? []
      : [
          {
            name,
            commit,
            upstream: remote === originOf(clone)?.name ? ref.replace('refs/heads/', '') : undefined,
          },
        ];
  });
  return { worktrees, branches, busy: worktrees.flatMap(({ busy }) => busy) };
}

/** Whether one of `holders` has `commit` in its history. Those that this clone lacks count for nothing. */
export async function isHeldBy(
  git: FleetGit,
  clone: string,
  commit: string,
  holders: readonly string[],
): Promise<boolean> {
  const input = [commit, ...holders.map((holder) => `^${holder}`)].join('\n');
  const options = { input: `${input}\n`, env: { GIT_NO_LAZY_FETCH: '1' } };
  return (await git.run(clone, ['rev-list', '-1', '--ignore-missing', '--stdin'], options)) === '';
}
