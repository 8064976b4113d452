import { errorAsJson, printJson, toJson, reportError, styleFor } from '@codegenie/command-line';
import { ExitCode } from '@codegenie/errors';
import {
  gather,
  watch,
  type CollectOptions,
  type GatherOptions,
  type GatherReport,
} from '@codegenie/gather';
import { build } from '../build';
import type { Invocation } from '../commands/base';
import { fixedTime } from '../source-date';
import { renderSummary } from '../summary/render-summary';
import { startThread } from '../thread';
import { tendGitignore, type GitignoreChoice } from './gitignore';

interface GatherRequest {
  readonly path: string;
  readonly options: CollectOptions;
  readonly json: boolean;
  readonly strict: boolean;
  readonly watch: boolean;
  readonly gitignore: GitignoreChoice;
}

function exitCodeOf({ executions, envelope }: GatherReport, strict: boolean): ExitCode {
  const anySucceeded = Object.values(executions).some(
    (one) => one.kind === 'cache_hit' || (one.kind === 'ran' && one.status === 'ok'),
  );
  if (!anySucceeded) return ExitCode.AllProbesFailed;
  const anyInDoubt = Object.values(envelope.probes).some(({ confidence }) => confidence !== 'high');
  return strict && anyInDoubt ? ExitCode.Findings : ExitCode.Success;
}

/** After the first summary, each change takes one line. */
async function keepCurrent(
  { host, log }: Invocation,
  { path, json }: GatherRequest,
  options: GatherOptions,
  summaryOf: (report: GatherReport) => string,
): Promise<number> {
  let isFirst = true;
  function onReport(report: GatherReport): void {
    log.end();
    const ran = Object.keys(report.executions).filter(
      (probe) => report.executions[probe]?.kind === 'ran',
    );
    const text = isFirst
      ? `${summaryOf(report)}watching for changes; Ctrl-C stops`
      : `updated: ${ran.join(', ') || 'all from the cache'}`;
    host.stdout.write(json ? toJson(report.envelope) : `${text}\n`);
    isFirst = false;
  }
  await watch(path, {
    ...options,
    onReport,
    onError(error): void {
      if (json) host.stdout.write(toJson(errorAsJson(error)));
      reportError(error, host.stderr);
    },
  });
  return ExitCode.Success;
}

export async function runGather(invocation: Invocation, request: GatherRequest): Promise<number> {
  const { host, log, runId } = invocation;
  // Before the gather, or the edit would make this run's artifact and cache entries out of date.
  if (request.gitignore === 'add') await tendGitignore(invocation, request.path, 'add');
  const options = {
    ...request.options,
    runId,
    client: build,
    startThread,
    generatedAt: fixedTime(host.env.SOURCE_DATE_EPOCH),
  };
  const summaryOf = (report: GatherReport): string =>
    renderSummary(report, styleFor(host, host.stdout), host.stdout.columns || 100);
  if (request.watch) return keepCurrent(invocation, request, options, summaryOf);
  const report = await gather(request.path, options);
  log.end();
  if (request.json) printJson(host.stdout, report.envelope);
  else host.stdout.write(summaryOf(report));
  if (request.gitignore === 'offer') await tendGitignore(invocation, report.root, 'offer');
  return exitCodeOf(report, request.strict);
}
