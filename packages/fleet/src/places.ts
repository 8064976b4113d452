import { CodegenieError } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { isAbsolute, join, resolve } from 'node:path';

export interface Places {
  readonly home: string;
  /** Holds `repos.txt` and `fleet.yaml`. */
  readonly config: string;
  /** Holds all that the fleet writes. */
  readonly state: string;
}

export function placesIn(env: Environment): Places {
  const { HOME: home } = env;
  if (!home) throw new CodegenieError('BAD_USAGE', 'HOME is not set', 'set it to your home folder');
  // The XDG specification says to ignore a relative path.
  const base = (value: string | undefined, fallback: string): string =>
    join(value && isAbsolute(value) ? value : join(home, fallback), 'codegenie');
  return {
    home,
    config: base(env.XDG_CONFIG_HOME, '.config'),
    state: base(env.XDG_CACHE_HOME, '.cache'),
  };
}

/** Expands a leading `~`, which no shell has done for a path in a file or after `=`. */
export function absolutePath(path: string, from: string, home: string): string {
  return resolve(
    from,
    path.replace(/^~(?=\/|$)/, () => home),
  );
}
