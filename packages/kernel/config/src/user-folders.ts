import { CodegenieError } from '@codegenie/errors';
import { isAbsolute, join, resolve } from 'node:path';

/** Where the acting apps keep things, by the XDG base directory specification. */
export interface UserFolders {
  readonly home: string;
  readonly config: string;
  readonly cache: string;
  readonly data: string;
}

export function userFolders(env: Readonly<Record<string, string | undefined>>): UserFolders {
  const { HOME: home } = env;
  if (!home) throw new CodegenieError('BAD_USAGE', 'HOME is not set', 'set it to your home folder');
  // The specification says to ignore a relative path.
  const under = (value: string | undefined, fallback: string): string =>
    join(value && isAbsolute(value) ? value : join(home, fallback), 'codegenie');
  return {
    home,
    config: under(env.XDG_CONFIG_HOME, '.config'),
    cache: under(env.XDG_CACHE_HOME, '.cache'),
    data: under(env.XDG_DATA_HOME, '.local/share'),
  };
}

/** Expands a leading `~`, which no shell has done for a path in a file or after `=`. */
export function absolutePath(path: string, from: string, home: string): string {
  return resolve(
    from,
    path.replace(/^~(?=\/|$)/, () => home),
  );
}
