import { YAML_FILE, type ArtifactDigests } from '@codegenie/audit';
import type { Settings } from '@codegenie/config';
import type { ProbeExecution } from '@codegenie/coordinator';
import { CodegenieError } from '@codegenie/errors';
import { newRunId, type Role } from '@codegenie/probe-contract';
import { compileRoles } from '@codegenie/repo-files';
import type { Envelope } from '@codegenie/schema';
import { join } from 'node:path';
import { openArtifactMemo } from './artifact-memo';
import { recallRun, repeatLastRun } from './last-run';
import type { GatherOptions } from './options';
import { createRecorder } from './recorder';
import { chooseProbes } from './roster';
import { openSession, refuseBare, type Session } from './session';
import { openSite } from './site';

export interface GatherReport {
  readonly runId: string;
  readonly root: string;
  /** Where `repo-context.yaml` is. */
  readonly artifactPath: string;
  /** What it says. */
  readonly envelope: Envelope;
  readonly executions: Readonly<Record<string, ProbeExecution>>;
  readonly filesListed: number;
  /** By the repository's own settings. A warning names a file, but not its role. */
  readonly roleOf: (file: string) => Role;
  readonly settings?: Settings;
}

export async function gatherOnce(
  path: string,
  options: GatherOptions,
  recordsRepeat: boolean,
): Promise<{ report: GatherReport; session: Session; digests: ArtifactDigests }> {
  const runId = options.runId ?? newRunId();
  if (!/^[\w-]{1,64}$/.test(runId))
    throw new CodegenieError(
      'BAD_USAGE',
      'the run id cannot be part of a file name',
      'use letters, digits, "_" and "-"',
    );
  if (options.ref !== undefined && options.out === undefined) {
    throw new CodegenieError(
      'BAD_USAGE',
      "a commit's facts would replace those of the work tree",
      'give --ref a place of its own with --out <dir>',
    );
  }
  const site = await openSite(path, options);
  await refuseBare(site, options);
  const roster = await chooseProbes(site, options);
  site.prepare(site.context);
  const session = await openSession(site, roster, options);
  const run = {
    session,
    record: createRecorder(session, runId, options),
    last: recallRun(session),
    artifact: openArtifactMemo(site.context, session.cache?.memos),
    recordsRepeat,
    generatedAt: options.generatedAt?.toISOString().replace(/\.\d+Z$/, 'Z'),
  };
  const repeated = await repeatLastRun(run);
  const { envelope, executions, digests } =
    repeated ?? (await (await import('./fresh-run')).freshRun(run));
  await run.artifact.save();
  await session.close(executions);
  const report = {
    runId,
    root: site.root,
    artifactPath: join(site.context.path, YAML_FILE),
    envelope,
    executions,
    filesListed: session.plan.files.listing.files.length,
    roleOf: compileRoles(site.settings.roles),
    settings: site.settings,
  };
  return { report, session, digests };
}

/** Collects the facts of a repository, publishes them under `context/` and records the run. */
export async function gather(path: string, options: GatherOptions = {}): Promise<GatherReport> {
  return (await gatherOnce(path, options, true)).report;
}
