/** Programs that read the log rely on these names. */
export const EVENT_NAMES = [
  'probe.start',
  'probe.cache_hit',
  'probe.skip',
  'probe.success',
  'probe.failure',
  'probe.timeout',
  'probe.symlink.escaped',
  'probe.rss.warn',
  'cache.blob.invalid',
  'cache.committed',
  'cache.write.failed',
  'config.value',
  'plugin.log',
  'listing.warning',
  'gitignore.missing_entry',
  'gitignore.appended',
  'gitignore.append.failed',
  'tool_cache.invalid',
  'audit.write.failed',
  'cli.unhandled',
] as const;

export type EventName = (typeof EVENT_NAMES)[number];

type LogMethod<Event> = (event: Event, fields?: Readonly<Record<string, unknown>>) => void;

/** A `message` field is what a person reads on a terminal. */
export interface Logger<Event extends string = EventName> {
  readonly debug: LogMethod<Event>;
  readonly info: LogMethod<Event>;
  readonly warn: LogMethod<Event>;
  readonly error: LogMethod<Event>;
}
