import { listUnder, mapLimited, type Outcome, type Run } from '@codegenie/fleet';
import { whileLocked } from '@codegenie/safe-fs';
import { join } from 'node:path';
import { readEntry } from '../store';
import { openProgress } from './progress';
import { doJob, type Job, type JobResult, type Workshop } from './step';

/** Does each job, here or elsewhere, and reports each as it ends. */
export type Engine = (
  jobs: readonly Job[],
  onResult: (job: Job, result: JobResult) => void,
) => Promise<void>;

export interface FleetGatherOptions extends Pick<Job, 'worktree' | 'plugins'> {
  readonly store: string;
  readonly engine: Engine;
  /** Do not go on from an interrupted gather. */
  readonly restart: boolean;
}

interface Line {
  readonly name: string;
  readonly status: JobResult['status'] | 'resumed';
  readonly commit?: string | null;
  readonly digest?: string;
}

/** `inFlight` may well exceed the scanner's processes, since a job mostly waits for its remote. */
export function localEngine(workshop: Workshop, inFlight: number): Engine {
  return async (jobs, onResult) => {
    await mapLimited(jobs, inFlight, async (job) => onResult(job, await doJob(job, workshop)));
  };
}

function accept(run: Run, name: string, result: JobResult): Line {
  run.accept(result.checks);
  if (result.status === 'failed') run.error(name, result.reason);
  if (!('digest' in result)) return { name, status: result.status };
  const { status, commit, digest, failedProbes } = result;
  if (failedProbes.length > 0) run.error(name, `these probes failed: ${failedProbes.join(', ')}`);
  return { name, status, commit, digest };
}

function outcomeOf(lines: readonly Line[]): Outcome {
  const having = (wanted: Line['status']): Line[] =>
    lines.filter(({ status }) => status === wanted);
  const changed = having('changed');
  const unchanged = having('unchanged').length;
  const resumed = having('resumed').length;
  const counts = `${changed.length} changed, ${unchanged} unchanged${resumed > 0 ? `, ${resumed} done before the interruption` : ''}`;
  return {
    attention: 'none',
    headline: `gathered ${changed.length + unchanged + resumed} of ${lines.length} (${counts})`,
    details: listUnder(
      'Changed',
      changed.map(({ name, commit }) => (commit ? `${name} at ${commit.slice(0, 12)}` : name)),
    ),
    state: { repositories: lines },
  };
}

/** Brings the store up to date with the run's repositories. */
export function gatherFleet(run: Run, options: FleetGatherOptions): Promise<Outcome> {
  const { repositories } = run.fleet;
  const { store, engine, worktree, plugins } = options;
  return whileLocked(join(store, 'gather.held'), run.lock, async () => {
    const progress = openProgress(store, { worktree, plugins }, options.restart);
    const lines = new Map<string, Line>();
    for (const { key, name } of repositories.filter((one) => progress.isDone(one))) {
      const entry = readEntry(store, key);
      if (typeof entry === 'object')
        lines.set(key, { name, status: 'resumed', commit: entry.commit, digest: entry.digest });
    }
    const jobs = repositories
      .filter(({ key }) => !lines.has(key))
      .map((repository) => ({
        repository,
        checks: run.settingsFor(repository),
        worktree,
        plugins,
      }));
    run.reporter.progress(lines.size, repositories.length, '');
    await engine(jobs, ({ repository }, result) => {
      lines.set(repository.key, accept(run, repository.name, result));
      if ('digest' in result && result.failedProbes.length === 0) progress.markDone(repository);
      run.reporter.progress(lines.size, repositories.length, repository.name);
    });
    progress.end();
    return outcomeOf(repositories.flatMap(({ key }) => lines.get(key) ?? []));
  });
}
