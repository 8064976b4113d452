import { type Host, inert, styleFor } from '@codegenie/command-line';
import type { Log, LogOptions } from './log';

const CLEAR_LINE = '\r\x1B[K';
const PROBE_ENDINGS = new Set([
  'probe.cache_hit',
  'probe.skip',
  'probe.success',
  'probe.failure',
  'probe.timeout',
]);
/** A repository may have hundreds of the same warning. */
const MOST_OF_ONE_EVENT = 3;

type Fields = Readonly<Record<string, unknown>>;

function describe(event: string, fields: Fields): string {
  const pairs = Object.entries(fields).map(
    ([key, value]) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return inert([event, ...pairs].join(' '));
}

export function openTerminalLog(host: Host, { verbose }: LogOptions): Log {
  const style = styleFor(host, host.stderr);
  const running = new Set<unknown>();
  const seen = new Map<string, number>();
  let isLive = host.env.TERM !== 'dumb';
  let done = 0;

  function print(line?: string): void {
    const text = line === undefined ? '' : `${line}\n`;
    const status =
      running.size + done === 0
        ? 'reading files…'
        : `probing… ${done} done${running.size > 0 ? `, running ${[...running].join(', ')}` : ''}`;
    host.stderr.write(
      isLive
        ? CLEAR_LINE + text + style.dim(status.slice(0, (host.stderr.columns || 80) - 1))
        : text,
    );
  }

  function note(event: string, fields: Fields = {}): void {
    if (event === 'probe.start') running.add(fields.probe);
    if (PROBE_ENDINGS.has(event)) {
      running.delete(fields.probe);
      done += 1;
    }
    print(verbose ? style.dim(describe(event, fields)) : undefined);
  }

  function warn(event: string, fields: Fields = {}): void {
    // The summary reports failed probes.
    if (verbose || PROBE_ENDINGS.has(event)) return note(event, fields);
    const count = (seen.get(event) ?? 0) + 1;
    seen.set(event, count);
    const message =
      typeof fields.message === 'string' ? inert(fields.message) : describe(event, fields);
    if (count <= MOST_OF_ONE_EVENT) print(`${style.yellow('warning')} ${message}`);
    else if (count === MOST_OF_ONE_EVENT + 1)
      print(style.dim('and more like it; --verbose shows all'));
  }

  print();
  return {
    debug: note,
    info: note,
    warn,
    error: warn,
    end(): void {
      if (isLive) host.stderr.write(CLEAR_LINE);
      isLive = false;
    },
  };
}
