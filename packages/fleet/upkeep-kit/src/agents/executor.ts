import { describeEnding, disarm, type Finished } from '@codegenie/agents';
import { CodegenieError } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { identityOf, signingFlags, signingOf, type Mirror, type Workspace } from '@codegenie/fleet';
import { writeFileAtomically } from '@codegenie/safe-fs';
import { maskCredentials } from '@codegenie/sanitizer';
import { appendFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ManagedRepository } from '../managed-repository';
import type { Session } from '../session';
import type { AssignedRunner } from './pool';

/** Variable name → text. The program finds each text in a file, whose path is in that variable. */
export type Inputs = Readonly<Record<string, string>>;

export interface NewCommit {
  readonly tree: string;
  readonly parent: string | readonly string[];
  readonly message: string;
  /** The user, now, unless this says otherwise. */
  readonly author?: { readonly name: string; readonly email: string; readonly date: string };
}

/** Work in one workspace. After each program that is not ours, the workspace is disarmed. */
export interface Executor {
  /** The user, as `Name <email>`. */
  readonly committer: string;
  /** Whether the user signs commits in this repository. */
  readonly signs: boolean;
  /** Runs the repository's `prepare` command, if it has one. What that leaves is no part of the change. */
  prepare(): Promise<void>;
  /** These two throw unless the program succeeds. `onFailure` may first look at the disarmed workspace. */
  agent(
    prompt: string,
    more?: { inputs?: Inputs; onFailure?: () => Promise<void>; label?: string },
  ): Promise<Finished>;
  command(
    label: string,
    argv: readonly string[],
    more?: { passed?: readonly string[]; readable?: readonly string[]; inputs?: Inputs },
  ): Promise<Finished>;
  git(args: readonly string[], input?: string): Promise<string>;
  /** Makes a commit, and moves no ref. It is signed if the user signs; if that fails, this throws. */
  commitTree(commit: NewCommit): Promise<string>;
}

export interface ExecutorParts {
  readonly repo: ManagedRepository;
  /** Without one, only git can be run. */
  readonly runner: AssignedRunner | undefined;
  readonly workspace: Workspace;
  readonly commit: string;
  readonly signal: AbortSignal;
}

export function agentFailure(message: string): CodegenieError {
  return new CodegenieError('AGENT_FAILED', message, "see the run's logs");
}

/** A second Ctrl-C may come between two programs, or after the last and before the push. */
export function stopIfInterrupted({ aborted }: AbortSignal): void {
  if (aborted) throw agentFailure('it was interrupted');
}

/** Inside `.git`, a file is in the sandbox but in no commit, and disarming removes it. */
function writeInputs(workspace: string, inputs: Inputs): Environment {
  return Object.fromEntries(
    Object.entries(inputs).map(([name, text]) => {
      const file = join(workspace, '.git', 'codegenie-inputs', name);
      writeFileAtomically(file, text);
      return [name, file];
    }),
  );
}

export async function openExecutor(
  { git, run }: Session,
  { repo, runner: assigned, workspace: { path }, commit, signal }: ExecutorParts,
): Promise<Executor> {
  const identity = await identityOf(git, repo.listed, path);
  const signing = await signingOf(git, repo.listed, path);
  const env = { ...identity, GIT_NO_REPLACE_OBJECTS: '1', GIT_LFS_SKIP_SMUDGE: '1' };
  async function conclude(
    label: string,
    start: (
      runner: AssignedRunner,
      place: Parameters<AssignedRunner['command']>[1],
    ) => Promise<Finished>,
    { inputs = {}, onFailure }: Parameters<Executor['agent']>[1] = {},
  ): Promise<Finished> {
    stopIfInterrupted(signal);
    if (!assigned) throw agentFailure(`there is nothing to run the ${label} with`);
    // The program has no key, so with the user's global config it could not commit at all.
    appendFileSync(join(path, '.git/config'), '[commit]\n\tgpgsign = false\n');
    const finished = await start(assigned, {
      workspace: path,
      signal,
      env: { ...identity, CODEGENIE_REPOSITORY: repo.slug, ...writeInputs(path, inputs) },
    });
    const log = join(run.path, 'logs', `${basename(path)}-${label}.log`);
    writeFileAtomically(log, maskCredentials(`${finished.stdout}\n--- stderr\n${finished.stderr}`));
    disarm(path, commit.length === 64 ? 'sha256' : 'sha1');
    if (finished.outcome === 'succeeded') return finished;
    await onFailure?.();
    throw agentFailure(`the ${label} ${describeEnding(finished)}; see ${log}`);
  }
  const executor: Executor = {
    committer: `${identity.GIT_COMMITTER_NAME ?? ''} <${identity.GIT_COMMITTER_EMAIL ?? ''}>`,
    signs: signing.isOn,
    git: (args, input) => git.run(path, args, { input, env }),
    agent: (prompt, more) =>
      conclude(
        more?.label ?? 'agent',
        (runner, place) => runner.agent({ ...place, prompt, project: runner.project }),
        more,
      ),
    command: (label, argv, { passed, readable, inputs } = {}) =>
      conclude(label, (runner, place) => runner.command(argv, { ...place, passed, readable }), {
        inputs,
      }),
    async commitTree({ tree, parent, message, author }): Promise<string> {
      const parents = [parent].flat().flatMap((one) => ['-p', one]);
      const sign = signing.isOn ? '--gpg-sign' : '--no-gpg-sign';
      const authorship = author && {
        GIT_AUTHOR_NAME: author.name,
        GIT_AUTHOR_EMAIL: author.email,
        GIT_AUTHOR_DATE: author.date,
      };
      const made = await git.attempt(
        path,
        [...signingFlags(signing), 'commit-tree', sign, ...parents, tree],
        { input: message, env: { ...env, ...authorship } },
      );
      if (made.ok) return made.value;
      throw agentFailure(
        `the commit could not be ${signing.isOn ? 'signed' : 'made'}: ${made.problem}`,
      );
    },
    async prepare(): Promise<void> {
      if (repo.rules.prepare === undefined) return;
      await executor.command('preparation', repo.rules.prepare);
      await executor.git(['reset', '--quiet', '--hard', commit]);
      await executor.git(['clean', '--quiet', '-d', '--force']);
    },
  };
  return executor;
}

/** Brings a commit into the mirror, with every object checked. All judging and pushing is done from there. */
export async function takeCommit(
  mirror: Mirror,
  { path }: Workspace,
  commit: string,
): Promise<void> {
  const taken = await mirror.git(
    '-c',
    'fetch.fsckObjects=true',
    'fetch',
    '--quiet',
    '--no-tags',
    '--',
    path,
    `+${commit}:refs/taken`,
  );
  if (!taken.ok) throw agentFailure(`its commits could not be taken: ${taken.problem}`);
}

export async function askMirror(mirror: Mirror, ...args: string[]): Promise<string> {
  const answer = await mirror.git(...args);
  if (answer.ok) return answer.value;
  throw agentFailure(`git ${args[0] ?? ''}: ${answer.problem}`);
}

/** The first file that has a conflict marker at `commit` and at none of `others`. */
export async function fileWithMarkers(
  mirror: Mirror,
  commit: string,
  others: readonly string[],
): Promise<string | undefined> {
  async function markedAt(one: string): Promise<string[]> {
    // It exits 1 when nothing matches.
    const found = await mirror.git('grep', '-I', '-l', '-z', '-E', '^(<{7}|>{7}) ', one);
    return (found.ok ? found.value : '').split('\0').map((name) => name.slice(one.length + 1));
  }
  const [now, ...before] = await Promise.all([commit, ...others].map(markedAt));
  return now?.find((file) => file !== '' && !before.flat().includes(file));
}
