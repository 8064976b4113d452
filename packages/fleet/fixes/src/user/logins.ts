// The user's logins, each tied to a host. Many tools tie a login to a registry's name, and a
// repository can give that name to any address.
import { join } from 'node:path';
import type { Copy, Workbench } from '../recipe';
import { textAt } from './settings';

export interface Login {
  readonly host: string;
  readonly user: string;
  readonly password: string;
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

export function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : '';
}

/** Not a folder, nor an address with a variable in it. */
export function isWebAddress(url: string): boolean {
  return /^https?:\/\/[^\s$@]+$/.test(url) && URL.canParse(url);
}

export function withoutLogin(url: string): string {
  return url.replace(/^([^/]*\/\/)[^/]*@/, '$1');
}

/** For every address in a setting or a file. */
export function withoutLogins(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s"']*@/g, '$1');
}

/** Nothing, unless there is both an address and something to log in with. */
export function loginAt(url: string | undefined, user = '', password = ''): Login[] {
  const host = hostOf(url ?? '');
  return host !== '' && user + password !== '' ? [{ host, user, password }] : [];
}

/** The login that is written into an address. */
export function loginIn(url: string): Login[] {
  if (!URL.canParse(url)) return [];
  const { username, password } = new URL(url);
  const decoded = (text: string): string =>
    new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? text;
  return loginAt(url, decoded(username), decoded(password));
}

/** The `default` entry is left out, since it would go to any host. */
export function netrcLogins({ env, home }: Workbench): Login[] {
  const text = textAt(env.NETRC || join(home, '.netrc')).replace(/^\s*#.*/gm, '');
  const words = text.match(/\S+/g) ?? [];
  const entries: Map<string, string>[] = [];
  for (let at = 0; at < words.length; at += words[at] === 'default' ? 1 : 2) {
    const key = words[at] ?? '';
    if (key === 'machine' || key === 'default') entries.push(new Map());
    entries.at(-1)?.set(key, words[at + 1] ?? '');
  }
  return entries.flatMap((entry) =>
    loginAt(`https://${entry.get('machine') ?? ''}`, entry.get('login'), entry.get('password')),
  );
}

/** Whether a repository's text names the host without TLS, where the user's own addresses do not. */
export function isExposed(host: string, repository: string, own: readonly string[]): boolean {
  const isInClear = (url: string): boolean => /^http:/i.test(url) && hostOf(url) === host;
  const named = repository.replaceAll('\\/', '/').match(/http:[^\s"'<>,]+/gi) ?? [];
  return !LOOPBACK.includes(host) && named.some(isInClear) && !own.some(isInClear);
}

/** The headers for a request. `own` are the user's addresses, which alone may get a login without TLS. */
export function headersFor(
  url: string,
  logins: readonly Login[],
  own: readonly string[],
): Record<string, string> {
  const login = logins.find(({ host }) => host === hostOf(url));
  if (login === undefined || isExposed(login.host, new URL(url).origin, own)) return {};
  const pair = Buffer.from(`${login.user}:${login.password}`).toString('base64');
  return { authorization: `Basic ${pair}` };
}

export function writeNetrc(copy: Copy, logins: readonly Login[]): void {
  if (copy.isUntrusted) return;
  const lines = logins
    .filter((login, index) => logins.findIndex(({ host }) => host === login.host) === index)
    .map(
      ({ host, user, password }) =>
        `machine ${host} login ${user || '""'} password ${password || '""'}\n`,
    );
  copy.write(join(copy.home, '.netrc'), lines.join(''));
}
