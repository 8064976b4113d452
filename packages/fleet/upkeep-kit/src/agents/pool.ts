import { openAccounts, projectAt, remoteNameOf, type Project } from '@codegenie/accounts';
import {
  openRunner,
  resolveProfile,
  runPool,
  type AgentChoice,
  type AgentProfile,
  type Runner,
  type RunnerOptions,
} from '@codegenie/agents';
import { userFolders } from '@codegenie/config';
import { CodegenieError, messageOf } from '@codegenie/errors';
import { absolutePath, rulesFor, timed, type Repository, type Run } from '@codegenie/fleet';
import { realPathOf } from '@codegenie/safe-fs';
import type { Step } from '../plan';

const DEFAULT_CONCURRENCY = 2;

export interface AgentPoolOptions
  extends Pick<RunnerOptions, 'env' | 'programsWith'>, Readonly<AgentChoice['flags']> {
  /** It beats the repository's own, which beats the default. */
  readonly agent?: string;
  readonly concurrency?: number;
}

/** A runner for one repository, with what chooses its account. */
export type AssignedRunner = Runner & { readonly project: Project };

/** The agents of one run. */
export interface AgentPool {
  profileFor(repository?: Repository): AgentProfile;
  /** Throws if its sandbox was asked for and is unavailable. */
  runnerFor(repository?: Repository): Promise<AssignedRunner>;
  /** Does each job in the pool. One that fails does so alone, unless GitHub itself is gone. */
  each<Job extends { readonly step: Step }>(
    jobs: readonly Job[],
    work: (job: Job, signal: AbortSignal) => Promise<Step>,
  ): Promise<Step[]>;
}

/** A rule for the clone's folder, or for the remote, chooses the account, and never the workspace's path. */
function projectOf(
  { surroundings }: Run['fleet'],
  { env }: AgentPoolOptions,
  repository?: Repository,
): Project {
  const local = repository?.clone === undefined ? undefined : projectAt(repository.clone, env);
  const hosted =
    repository?.slug && remoteNameOf(`https://${surroundings.githubHost}/${repository.slug}`);
  return { folder: undefined, root: undefined, ...local, remote: local?.remote ?? hosted };
}

function runnerOptions({ fleet, reporter }: Run, options: AgentPoolOptions): RunnerOptions {
  const { home, ...ours } = userFolders(options.env);
  const accounts = openAccounts(options.env);
  const hidden = [...Object.values(ours), fleet.surroundings.codeRoot, ...fleet.clones].map(
    (path) => realPathOf(path) ?? path,
  );
  return {
    ...options,
    home,
    accounts,
    hidden: hidden.filter((path) => path !== home),
    readable: fleet.policy.sandbox_read.map((path) => absolutePath(path, home, home)),
    mayDoWithout: fleet.policy.sandbox_fallback === 'warn-run',
    warn: (message) => reporter.warn(message),
  };
}

export function failedStep(run: Run, step: Step, problem: string): Step {
  run.error(step.target.startsWith(step.repository) ? step.target : step.repository, problem);
  return { ...step, result: 'failed', problem };
}

export function openAgentPool(run: Run, options: AgentPoolOptions): AgentPool {
  const { policy } = run.fleet;
  const runners = new Map<string, Promise<Runner>>();
  function profileFor(repository?: Repository): AgentProfile {
    const name = options.agent ?? rulesFor(policy, repository).agent ?? policy.default_agent;
    return resolveProfile({
      name,
      agents: policy.agents,
      defaultSandbox: policy.sandbox,
      flags: options,
    });
  }
  async function open(profile: AgentProfile): Promise<Runner> {
    const runner = await openRunner(profile, runnerOptions(run, options));
    if (runner.isDowngraded)
      run.error(profile.name, 'it runs without the sandbox that was asked for');
    return {
      ...runner,
      agent: (task) => timed(run, 'agent', () => runner.agent(task)),
      command: (argv, place) => timed(run, 'commands', () => runner.command(argv, place)),
    };
  }
  return {
    profileFor,
    async runnerFor(repository): Promise<AssignedRunner> {
      const profile = profileFor(repository);
      const runner = runners.get(profile.name) ?? open(profile);
      runners.set(profile.name, runner);
      return { ...(await runner), project: projectOf(run.fleet, options, repository) };
    },
    async each(jobs, work): Promise<Step[]> {
      const limits = {
        concurrency: options.concurrency ?? DEFAULT_CONCURRENCY,
        onInterrupt: (message: string): void => run.reporter.warn(message),
      };
      let done = 0;
      const steps = await runPool(jobs, limits, async (job, signal) => {
        run.reporter.progress(done, jobs.length, job.step.repository);
        try {
          return await work(job, signal);
        } catch (error) {
          if (error instanceof CodegenieError && error.code.startsWith('GITHUB_')) throw error;
          return failedStep(run, job.step, messageOf(error));
        } finally {
          done += 1;
        }
      });
      return jobs.map(
        ({ step }, index) =>
          steps[index] ?? failedStep(run, step, 'the run was interrupted before its turn'),
      );
    },
  };
}
