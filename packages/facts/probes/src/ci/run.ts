import type { Diagnostic, Findings, ProbeContext, RepoSnapshot } from '@codegenie/probe-contract';
import { sortedBy, sortedOnce } from '@codegenie/probe-kit';
import type { PinRow } from '../images';
import type { Facts, Pipeline } from './facts';
import { FORMATS } from './formats';
import { PIPELINE_FILES } from './inputs';
import { toJob, toPins } from './job';

export { schema, summarySchema } from './facts';
export { summarize } from './summary';

export async function run(_repo: RepoSnapshot, { files }: ProbeContext): Promise<Findings<Facts>> {
  const warnings: Diagnostic[] = [];
  const pipelines: Pipeline[] = [];
  // Many jobs may share one pin.
  const pins = new Map<string, PinRow>();
  for (const format of FORMATS) {
    const { provider } = format;
    for (const [file, draft] of await format.read(
      files,
      files.list(...PIPELINE_FILES[provider]),
      warnings,
    )) {
      if (draft === null) continue;
      pipelines.push({
        provider,
        name: draft.name,
        triggers: sortedOnce(draft.triggers),
        role: files.roleOf(file),
        file,
        jobs: sortedBy(draft.jobs.map(toJob), ({ line }) => [line]),
        ...(draft.outsideInclude && { outside_include: draft.outsideInclude }),
      });
      for (const pin of draft.jobs.flatMap((job) => toPins(job, file)))
        pins.set(JSON.stringify(pin), pin);
    }
  }
  return {
    pipelines: sortedBy(pipelines, ({ file }) => [file]),
    runtimes: sortedBy(pins.values(), ({ name, file, line, version }) => [
      name,
      file,
      line,
      version,
    ]),
    warnings,
  };
}
