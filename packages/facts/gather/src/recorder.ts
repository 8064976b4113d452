import {
  appendRecord,
  markUnaudited,
  pruneRecords,
  type ArtifactDigests,
  type ProbeRecord,
} from '@codegenie/audit';
import { probesOf, type ProbeExecution } from '@codegenie/coordinator';
import { CodegenieError } from '@codegenie/errors';
import type { Probe } from '@codegenie/probe-contract';
import type { GatherOptions } from './options';
import type { Session } from './session';

/** Records a published run. Call it while holding the lock of `context/`. */
export type Recorder = (
  executions: Readonly<Record<string, ProbeExecution>>,
  digests: ArtifactDigests,
  languages: readonly string[],
) => void;

function toProbeRecord({ name, version }: Probe, execution: ProbeExecution): ProbeRecord {
  const worked = execution.kind === 'skipped' ? undefined : execution;
  const succeededOrSkipped = worked ? 'ok' : 'skipped';
  return {
    name,
    version,
    cache_hit: execution.kind === 'cache_hit',
    wall_clock_ms: worked?.wallClockMs ?? 0,
    exit_status: execution.kind === 'ran' ? execution.status : succeededOrSkipped,
    cache_key: worked?.key ?? null,
    blob: worked?.blob?.blob ?? null,
    blob_sha256: worked?.blob?.sha256 ?? null,
  };
}

export function createRecorder(
  { site, plan, plugins, gitVersion }: Session,
  runId: string,
  options: GatherOptions,
): Recorder {
  const append: Recorder = (executions, digests, languages) => {
    appendRecord(site.context, {
      run_id: runId,
      cli_version: options.client?.version ?? null,
      cli_commit: options.client?.commit ?? null,
      tool_versions: { git: gitVersion ?? null },
      selection: {
        task: plan.task.type,
        only: options.only ?? [],
        skip: options.skip ?? [],
        ref: site.commit?.id,
      },
      plugins,
      ...digests,
      probes: probesOf(plan, languages).flatMap((probe) => {
        const execution = executions[probe.name];
        return execution ? [toProbeRecord(probe, execution)] : [];
      }),
    });
  };
  return (executions, digests, languages) => {
    try {
      if (site.settings.enable_audit) append(executions, digests, languages);
      else markUnaudited(site.context);
      pruneRecords(site.context, site.settings.retain_runs);
      site.context.removeStrays();
    } catch (error) {
      if (!(error instanceof CodegenieError) || error.code !== 'OUTPUT_NOT_WRITABLE') throw error;
      site.logger.error('audit.write.failed', { message: error.message });
      throw new CodegenieError(
        'AUDIT_WRITE_FAILED',
        `the artifact is current, but its run was not recorded: ${error.message}`,
        error.hint,
        { cause: error },
      );
    }
  };
}
