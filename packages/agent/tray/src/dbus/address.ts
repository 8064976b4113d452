import { join } from 'node:path';
import { unescape } from 'node:querystring';

export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * The session bus's local sockets, in the order to try them. An address can also name a host, or a
 * program to start, and those are left out.
 */
export function socketsOf(env: Environment): string[] {
  const { DBUS_SESSION_BUS_ADDRESS: addresses, XDG_RUNTIME_DIR: runtime } = env;
  if (!addresses) return runtime ? [join(runtime, 'bus')] : [];
  return addresses.split(';').flatMap((address) => {
    const [, kind, name] = /^unix:(?:.*,)?(path|abstract)=([^,]+)/.exec(address) ?? [];
    return name === undefined ? [] : [(kind === 'abstract' ? '\0' : '') + unescape(name)];
  });
}
