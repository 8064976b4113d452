import { describeEnding, disarm, type Finished } from '@codegenie/agents';
import { CodegenieError } from '@codegenie/errors';
import { identityOf, type Mirror, type Workspace } from '@codegenie/fleet';
import { writeFileAtomically } from '@codegenie/safe-fs';
import { maskCredentials } from '@codegenie/sanitizer';
import { basename, join } from 'node:path';
import type { Session } from '../session';
import type { Site } from '../sites';
import type { Assigned } from './crew';

/** Work in one workspace. After each program that is not ours, the workspace is disarmed. */
export interface Shift {
  /** Runs the repository's `prepare` command, if it has one. What that leaves is no part of the change. */
  prepare(): Promise<void>;
  /** These two throw unless the program succeeds. `onFailure` may first look at the disarmed workspace. */
  agent(prompt: string, onFailure?: () => Promise<void>): Promise<Finished>;
  command(
    label: string,
    argv: readonly string[],
    more?: { passed?: readonly string[]; readable?: readonly string[] },
  ): Promise<Finished>;
  git(args: readonly string[], input?: string): Promise<string>;
}

export interface ShiftParts {
  readonly site: Site;
  readonly runner: Assigned;
  readonly workspace: Workspace;
  readonly commit: string;
  readonly signal: AbortSignal;
}

export function setback(message: string): CodegenieError {
  return new CodegenieError('AGENT_FAILED', message, "see the run's logs");
}

/** A second Ctrl-C may come between two programs, or after the last and before the push. */
export function stopIfInterrupted({ aborted }: AbortSignal): void {
  if (aborted) throw setback('it was interrupted');
}

export async function startShift(
  { git, run }: Session,
  { site, runner, workspace: { path }, commit, signal }: ShiftParts,
): Promise<Shift> {
  const identity = await identityOf(git, site.repository, path);
  const place = { workspace: path, signal, env: { ...identity, CODEGENIE_REPOSITORY: site.slug } };
  async function conclude(
    label: string,
    start: () => Promise<Finished>,
    onFailure?: () => Promise<void>,
  ): Promise<Finished> {
    stopIfInterrupted(signal);
    const [finished, log] = [
      await start(),
      join(run.path, 'logs', `${basename(path)}-${label}.log`),
    ];
    writeFileAtomically(log, maskCredentials(`${finished.stdout}\n--- stderr\n${finished.stderr}`));
    disarm(path, commit.length === 64 ? 'sha256' : 'sha1');
    if (finished.outcome === 'succeeded') return finished;
    await onFailure?.();
    throw setback(`the ${label} ${describeEnding(finished)}; see ${log}`);
  }
  const shift: Shift = {
    git: (args, input) =>
      git.run(path, args, {
        input,
        env: { ...identity, GIT_NO_REPLACE_OBJECTS: '1', GIT_LFS_SKIP_SMUDGE: '1' },
      }),
    agent: (prompt, onFailure) =>
      conclude(
        'agent',
        () => runner.agent({ ...place, prompt, project: runner.project }),
        onFailure,
      ),
    command: (label, argv, more) =>
      conclude(label, () => runner.command(argv, { ...place, ...more })),
    async prepare(): Promise<void> {
      if (site.rules.prepare === undefined) return;
      await shift.command('preparation', site.rules.prepare);
      await shift.git(['reset', '--quiet', '--hard', commit]);
      await shift.git(['clean', '--quiet', '-d', '--force']);
    },
  };
  return shift;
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
  if (!taken.ok) throw setback(`its commits could not be taken: ${taken.problem}`);
}

export async function askMirror(mirror: Mirror, ...args: string[]): Promise<string> {
  const answer = await mirror.git(...args);
  if (answer.ok) return answer.value;
  throw setback(`git ${args[0] ?? ''}: ${answer.problem}`);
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
