import type { Host } from '@codegenie/command-line';
import { hidePaths } from '@codegenie/sanitizer';
// This build of pino has no transports, and so loads none of Node's thread modules.
import pino from 'pino/browser.js';
import type { Log, LogOptions } from './log';

export function openJsonLog(host: Host, { runId, verbose }: LogOptions): Log {
  const logger = pino({
    level: verbose ? 'debug' : 'info',
    timestamp: pino.stdTimeFunctions.isoTime,
    browser: {
      formatters: { level: (level) => ({ level }) },
      write: (line) => void host.stderr.write(`${JSON.stringify(line)}\n`),
    },
  });
  const method =
    (level: 'debug' | 'info' | 'warn' | 'error'): Log['info'] =>
    (event, fields = {}) => {
      const { message } = fields;
      const withoutHome =
        typeof message === 'string'
          ? { message: hidePaths({ root: '/', home: host.env.HOME })(message) }
          : {};
      logger[level]({ run_id: runId, event, ...fields, ...withoutHome });
    };
  return {
    debug: method('debug'),
    info: method('info'),
    warn: method('warn'),
    error: method('error'),
    end: () => undefined,
  };
}
