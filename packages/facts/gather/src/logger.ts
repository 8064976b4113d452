import type { Logger } from '@codegenie/probe-contract';

export type LogLine = Parameters<Logger<string>['info']>;

/** A logger that hands every line to one function. */
export function loggerInto(take: (level: keyof Logger, line: LogLine) => void): Logger<string> {
  const at =
    (level: keyof Logger): Logger<string>['info'] =>
    (...line) =>
      take(level, line);
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}
