import type { Logger, ProbeOutput } from '@codegenie/probe-contract';
import type { ProbeExecution } from './execution';

/** Logs the one event with which every probe ends. */
export function logExecution(
  logger: Logger,
  probe: string,
  execution: ProbeExecution,
  output?: Pick<ProbeOutput, 'confidence' | 'errors'>,
): void {
  if (execution.kind === 'skipped')
    return logger.info('probe.skip', { probe, reason: execution.reason });
  const fields = { probe, cache_key: execution.key, wall_clock_ms: execution.wallClockMs };
  if (execution.kind === 'cache_hit') return logger.info('probe.cache_hit', fields);
  if (execution.status === 'ok')
    return logger.info('probe.success', { ...fields, confidence: output?.confidence });
  return logger.error(execution.status === 'timeout' ? 'probe.timeout' : 'probe.failure', {
    ...fields,
    ...output?.errors[0],
  });
}
