import { CodegenieError } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { isClone, originOf } from '@codegenie/remotes';
import { kindOf, readFile, realPathOf } from '@codegenie/safe-fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { remoteNamesOf } from './remote-names';

/** What rules are matched against. */
export interface Project {
  /** A real path. Undefined for a repository that has no clone. */
  readonly folder: string | undefined;
  /** The top of the clone that `folder` is in, if it is in one. */
  readonly root: string | undefined;
  /** `host/owner/name`, in lower case. */
  readonly remote: string | undefined;
  /** Its other names: the links that led to it, a worktree's main clone, and the host behind an alias. */
  readonly aliases?: readonly Alias[];
}

type Alias = Partial<Omit<Project, 'aliases'>>;

function rootOf(folder: string): string | undefined {
  if (isClone(folder)) return folder;
  return folder === dirname(folder) ? undefined : rootOf(dirname(folder));
}

/** Only `PWD` remembers the links that a shell came through, and it may be left over from another folder. */
function asEntered(cwd: string, { PWD }: Environment): string {
  const real = realPathOf(cwd);
  if (real === undefined && !isAbsolute(cwd))
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      'the current folder no longer exists',
      'change to one that does',
    );
  return real !== undefined && PWD && realPathOf(PWD) === real ? PWD : cwd;
}

/** For each link on the way, the path that leads through it from the real folder that holds it. */
function throughLinks(path: string, step: string = path): Alias[] {
  if (step === dirname(step)) return [];
  const holder = realPathOf(dirname(step));
  const above = throughLinks(path, dirname(step));
  if (holder === undefined || kindOf(step) !== 'link') return above;
  const folder = join(holder, basename(step), relative(step, path));
  return [{ folder, root: rootOf(folder) }, ...above];
}

function inMainClone(folder: string, root: string): Alias[] {
  const pointer = readFile(join(root, '.git'), 2 ** 16);
  const written =
    pointer.ok && /^gitdir: (.+)\/\.git\/worktrees\//.exec(String(pointer.value))?.[1];
  const main = written && realPathOf(resolve(root, written));
  return main ? [{ folder: join(main, relative(root, folder)), root: main }] : [];
}

/** `env` gives the user's git and SSH aliases, and `PWD`. It starts no process, since a launcher waits for it. */
export function projectAt(path: string, env: Environment = {}, cwd: string = '.'): Project {
  const entered = isAbsolute(path) ? resolve(path) : resolve(asEntered(cwd, env), path);
  // Not from `entered`: to the tool, `..` is the parent of where a link leads.
  const folder = realPathOf(isAbsolute(path) ? path : `${cwd}/${path}`) ?? entered;
  const root = rootOf(folder);
  const [remote, ...behind] = root ? remoteNamesOf(originOf(root)?.url ?? '', env) : [];
  const aliases = [
    ...(realPathOf(entered) === folder ? throughLinks(entered) : []),
    ...(root ? inMainClone(folder, root) : []),
    ...behind.map((name) => ({ remote: name })),
  ];
  return { folder, root, remote, aliases };
}
