import type { Logger } from '@codegenie/probe-contract';
import { loggerInto } from './logger';

export interface HeldLog {
  readonly logger: Logger<string>;
  /** Passes on what was logged, in order. */
  release(): void;
}

/** Keeps lines back from `target` until it is known whether they are worth writing. */
export function holdLog(target: Logger<string> | undefined): HeldLog {
  const lines: (() => void)[] = [];
  return {
    logger: loggerInto((level, [event, fields]) =>
      lines.push(() => target?.[level](event, fields)),
    ),
    release: () => lines.splice(0).forEach((write) => write()),
  };
}
