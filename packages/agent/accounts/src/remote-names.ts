// Someone with two logins to one host usually reaches it by a second name, which rules have to see through.
import type { Environment } from '@codegenie/exec-allowlist';
import { remoteOf, slugOn, type Remote } from '@codegenie/remotes';
import { readFile, realPathOf } from '@codegenie/safe-fs';
import { join } from 'node:path';

const URL_SECTION = /^\s*\[url\s+"([^"]*)"\]([^[]*)/gim;
const INSTEAD_OF = /^\s*insteadOf\s*=\s*"?([^"\s]+)/gim;
const SSH_BLOCK = /^(?=[ \t]*(?:Host|Match)[\s=])/im;
/** Other doors to the same site. */
const DOOR = /^(?:www|ssh|altssh)\.(?=.+\.)/;

function textAt(path: string): string {
  const read = readFile(realPathOf(path) ?? path, 2 ** 20);
  return read.ok ? String(read.value) : '';
}

const parse = (url: string): Remote | undefined =>
  remoteOf(url.replace(/^(?:git\+ssh|ssh\+git):/, 'ssh:'));
const nameOf = ({ host, path }: Remote): string => `${host}/${path}`.toLowerCase();

/** `host/owner/name`, in lower case. */
export function remoteNameOf(url: string): string | undefined {
  const remote = parse(url);
  return remote && nameOf(remote);
}

/** As in git, the longest `insteadOf` wins. */
function rewritten(url: string, gitConfig: string): string {
  const [best] = [...gitConfig.matchAll(URL_SECTION)]
    .flatMap(([, base = '', body = '']) =>
      [...body.matchAll(INSTEAD_OF)].map(([, prefix = '']) => ({ base, prefix })),
    )
    .filter(({ prefix }) => url.startsWith(prefix))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  return best ? best.base + url.slice(best.prefix.length) : url;
}

function hostNameOf(alias: string, sshConfig: string): string | undefined {
  return sshConfig
    .toLowerCase()
    .replaceAll('"', '')
    .split(SSH_BLOCK)
    .filter((block) => /^\s*host[\s=]+(.*)/.exec(block)?.[1]?.split(/\s+/).includes(alias))
    .map((block) => /^\s*hostname[\s=]+(\S+)/m.exec(block)?.[1]?.replace('%h', alias))
    .find(Boolean);
}

/** Each name that a URL goes by, from the one that is written to the one that it stands for. */
export function remoteNamesOf(url: string, { HOME, XDG_CONFIG_HOME }: Environment): string[] {
  const gitFiles = HOME
    ? [join(HOME, '.gitconfig'), join(XDG_CONFIG_HOME || join(HOME, '.config'), 'git/config')]
    : [];
  const [written, fetched] = [url, rewritten(url, gitFiles.map(textAt).join('\n'))].map(parse);
  if (!fetched) return written ? [nameOf(written)] : [];
  const configured = HOME && hostNameOf(fetched.host, textAt(join(HOME, '.ssh/config')));
  const host = configured || (slugOn('github.com', fetched) ? 'github.com' : fetched.host);
  const behind = [host, host.replace(DOOR, '')].map((one) => ({ ...fetched, host: one }));
  return [...new Set([written ?? fetched, fetched, ...behind].map(nameOf))];
}
