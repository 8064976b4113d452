import type { Logger } from '@codegenie/probe-contract';

export interface HeldLog {
  readonly logger: Logger<string>;
  /** Passes on what was logged, in order. */
  release(): void;
}

/** Keeps lines back from `target` until it is known whether they are worth writing. */
export function holdLog(target: Logger<string> | undefined): HeldLog {
  const lines: (() => void)[] = [];
  const hold =
    (level: keyof Logger): Logger<string>['info'] =>
    (event, fields) =>
      void lines.push(() => target?.[level](event, fields));
  return {
    logger: { debug: hold('debug'), info: hold('info'), warn: hold('warn'), error: hold('error') },
    release: () => lines.splice(0).forEach((write) => write()),
  };
}
