import { CodegenieError } from '@codegenie/errors';
import { kindOf } from '@codegenie/safe-fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { RunResult } from './run-process';
import { createRunner, type Runner } from './runner';
import { safeDirectoryOptions } from './safe-directory';
import { rememberedVersion, type ToolCacheOptions } from './tool-cache';

/**
 * A repository's own config can make `status`, `diff` and others run a program, and no switch turns
 * that off. These commands, with these arguments, reach no such feature. Hence no free-form call.
 */
const QUERIES = {
  tracked: ['ls-files', '-z', '--stage', '-t'],
  untracked: [
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    '--exclude=node_modules/',
    '--exclude=.codegenie/',
  ],
  head: ['rev-parse', '--verify', '-q', 'HEAD'],
  refs: ['for-each-ref', '--format=%(refname:short)'],
  resolve: ['rev-parse', '--verify', '-q'],
  mergeBase: ['merge-base'],
  tree: ['ls-tree', '-r', '-z', '-l'],
  treeWithoutSizes: ['ls-tree', '-r', '-z'],
  fetchedObjects: ['rev-list', '--objects', '--no-walk', '--no-object-names', '--missing=print'],
  sizes: ['cat-file', '--batch-check'],
  objects: ['cat-file', '--batch'],
  conversions: [
    'check-attr',
    '-z',
    '--stdin',
    'text',
    'eol',
    'crlf',
    'ident',
    'filter',
    'working-tree-encoding',
  ],
  autoCrlf: ['config', '--get', 'core.autocrlf'],
} as const;

const SAFE_CONFIG = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'core.excludesFile=/dev/null',
  'safe.bareRepository=explicit',
  'log.showSignature=false',
].flatMap((setting) => ['-c', setting]);

const SAFE_ENV = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: '',
  GIT_TERMINAL_PROMPT: '0',
  LC_ALL: 'C',
};

const MAX_LISTING_BYTES = 500 * 2 ** 20;

export interface Git {
  /** Undefined if git is not installed or does not start. */
  readonly version: string | undefined;
  /** The nearest folder, from the scanned one upwards, that holds a `.git`. */
  readonly workTree: string | undefined;
  /** The scanned folder is itself a bare repository. It has no `workTree`. */
  readonly isBare: boolean;
  /** Paths in the answer are relative to the scanned folder. `operands` name commits, and are never options. */
  query(
    name: keyof typeof QUERIES,
    details?: { readonly operands?: readonly string[]; readonly input?: string },
  ): Promise<RunResult>;
}

function findWorkTree(folder: string): string | undefined {
  if (kindOf(join(folder, '.git')) !== 'missing') return folder;
  return folder === dirname(folder) ? undefined : findWorkTree(dirname(folder));
}

function isBareRepository(folder: string): boolean {
  const kinds = ['HEAD', 'objects', 'refs', '.git'].map((name) => kindOf(join(folder, name)));
  return kinds.join() === 'file,folder,folder,missing';
}

async function versionOf(runner: Runner, toolCache: ToolCacheOptions): Promise<string | undefined> {
  const ask = async (): Promise<string | undefined> =>
    /^git version (\S+)/.exec(
      (await runner.run('git', ['--version'], { env: SAFE_ENV })).stdout.toString(),
    )?.[1];
  try {
    return await rememberedVersion({ name: 'git', path: runner.locate('git'), ask }, toolCache);
  } catch (error) {
    if (error instanceof CodegenieError) return undefined;
    throw error;
  }
}

/** Under sudo, git also accepts a repository of the user who called it. */
function sudoUser(): Record<string, string> {
  const { SUDO_UID } = process.env;
  return SUDO_UID === undefined ? {} : { SUDO_UID };
}

function safeDirectoriesFor(runner: Runner): Promise<string[]> {
  return safeDirectoryOptions(process.env, async (file, setting) => {
    const args = ['config', '-z', '--includes', `--file=${resolve(file)}`, '--get-all', setting];
    const { stdout } = await runner.run('git', ['--no-pager', ...args], { env: SAFE_ENV });
    return stdout.toString().split('\0').slice(0, -1);
  });
}

/** git, for reading the resolved folder `root` without trusting its repository. */
export async function findGit(root: string, toolCache: ToolCacheOptions = {}): Promise<Git> {
  const isBare = isBareRepository(root);
  const workTree = isBare ? undefined : findWorkTree(root);
  const top = workTree ?? root;
  const runner = createRunner(top, { git: 'install git with your package manager' });
  const options = {
    cwd: relative(top, root),
    // Without a ceiling, a broken `.git` would let an outer repository answer for this one.
    env: { ...SAFE_ENV, ...sudoUser(), GIT_CEILING_DIRECTORIES: dirname(top) },
    maxOutputBytes: MAX_LISTING_BYTES,
  };
  let safeDirectories: Promise<string[]> | undefined;
  return {
    version: await versionOf(runner, toolCache),
    workTree,
    isBare,
    async query(name, { operands = [], input } = {}): Promise<RunResult> {
      if (operands.some((operand) => operand.startsWith('-')))
        throw new CodegenieError(
          'EXEC_NOT_ALLOWED',
          'git may not be given further options',
          'name a commit',
        );
      const place = `--${isBare ? 'git-dir' : 'work-tree'}=${top}`;
      const args = ['--no-pager', ...SAFE_CONFIG, place, ...QUERIES[name], ...operands];
      const run = async (): Promise<RunResult> =>
        runner.run('git', [...(safeDirectories ? await safeDirectories : []), ...args], {
          ...options,
          input,
        });
      const wasInformed = safeDirectories !== undefined;
      const result = await run();
      // Finding them can take a process, so it waits until git refuses.
      if (wasInformed || result.exitCode === 0 || !result.stderr.includes('safe.directory'))
        return result;
      safeDirectories ??= safeDirectoriesFor(runner);
      return (await safeDirectories).length > 0 ? run() : result;
    },
  };
}
