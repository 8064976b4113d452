import {
  ProbeFailure,
  type LoadedProbe,
  type Probe,
  type ProbeOutput,
} from '@codegenie/probe-contract';
import type { Descriptor, Job } from './protocol';
import type { JobOptions } from './run-job';
import type { VerifiedPlugin } from './verify-plugins';

/** Its zod schemas have been applied in the child; the coordinator checks the rest again. */
const CHECKED_IN_CHILD: LoadedProbe['schema'] = { safeParse: (data) => ({ success: true, data }) };

/** A probe like any other, whose code runs in a child process. */
export function toProbe(plugin: VerifiedPlugin, { hasApplies, ...descriptor }: Descriptor): Probe {
  async function inChild(job: Job, options: Omit<JobOptions, 'memoryMb'>): Promise<unknown> {
    const { runJob } = await import('./run-job');
    const outcome = await runJob(plugin, job, {
      ...options,
      memoryMb: descriptor.resourceBudget.rssMb,
    });
    if (!outcome.ok) throw new ProbeFailure(outcome.problem);
    return outcome.value;
  }
  const probe = descriptor.name;
  const loaded: LoadedProbe = {
    schema: CHECKED_IN_CHILD,
    applies: async (repo, task, signal) =>
      !hasApplies || (await inChild({ type: 'applies', probe, repo, task }, { signal })) === true,
    async run(repo, { files, upstream, workspace, signal, logger }): Promise<ProbeOutput> {
      const report = descriptor.declaredInputs.includes('listing:report')
        ? files.listingReport()
        : undefined;
      return (await inChild(
        { type: 'run', probe, repo, paths: files.list(), report, upstream, workspace },
        { signal, files, logger },
      )) as ProbeOutput;
    },
  };
  return { ...descriptor, load: () => Promise.resolve(loaded) };
}
