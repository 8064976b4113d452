import { hidePaths } from '@codegenie/sanitizer';
import pino from 'pino';
import type { Host } from '../host';
import type { Log, LogOptions } from './log';

export function openJsonLog(host: Host, { runId, verbose }: LogOptions): Log {
  const logger = pino(
    {
      level: verbose ? 'debug' : 'info',
      // In place of pino's process id and host name.
      base: { run_id: runId },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    host.stderr,
  );
  const method =
    (level: 'debug' | 'info' | 'warn' | 'error'): Log['info'] =>
    (event, fields = {}) => {
      const { message } = fields;
      const withoutHome =
        typeof message === 'string'
          ? { message: hidePaths({ root: '/', home: host.env.HOME })(message) }
          : {};
      logger[level]({ event, ...fields, ...withoutHome });
    };
  return {
    debug: method('debug'),
    info: method('info'),
    warn: method('warn'),
    error: method('error'),
    end: () => undefined,
  };
}
