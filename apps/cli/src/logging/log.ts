import type { Host } from '@codegenie/command-line';
import type { Logger } from '@codegenie/probe-contract';

export interface Log extends Logger<string> {
  /** Clears any live progress, so that a result can be printed. */
  end(): void;
}

export interface LogOptions {
  readonly runId: string;
  readonly verbose: boolean;
}

const ignore = (): void => undefined;

export const QUIET_LOG: Log = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  end: ignore,
};

/** Short lines and live progress on a terminal, and JSON lines elsewhere. Both go to stderr. */
export async function openLog(host: Host, options: LogOptions): Promise<Log> {
  if (host.stderr.isTTY) return (await import('./terminal-log')).openTerminalLog(host, options);
  return (await import('./json-log')).openJsonLog(host, options);
}
