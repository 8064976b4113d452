import type { Environment } from '@codegenie/exec-allowlist';
import { isInside, realPathOf } from '@codegenie/safe-fs';
import { delimiter, isAbsolute } from 'node:path';

const CERTIFICATES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'REQUESTS_CA_BUNDLE'];
const PROXIES = ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [
  name,
  name.toUpperCase(),
]);
/** The shims of version managers find their tools by these, once HOME is no longer the user's. */
const VERSION_MANAGERS = ['VOLTA_HOME', 'ASDF_DIR', 'ASDF_DATA_DIR', 'MISE_DATA_DIR'];

function picked(env: Environment, names: readonly string[]): Environment {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

/** What every tool gets of the user's environment. It has no token, and no folder of the repository on PATH. */
export function minimalEnvironment(env: Environment, root: string): Environment {
  const isOutside = (folder: string): boolean =>
    isAbsolute(folder) &&
    ![folder, realPathOf(folder) ?? folder].some((form) => isInside(root, form));
  return {
    ...picked(env, ['LANG', 'LC_ALL', ...CERTIFICATES, ...PROXIES, ...VERSION_MANAGERS]),
    PATH: (env.PATH ?? '').split(delimiter).filter(isOutside).join(delimiter),
    NO_COLOR: '1',
    GIT_TERMINAL_PROMPT: '0',
  };
}

/** A proxy's address can hold a password, which the repository's code may not see. */
export function withoutProxyLogins(env: Environment): Environment {
  const bare = Object.entries(picked(env, PROXIES)).map(
    ([name, url]) => [name, url?.replace(/(^|\/\/)[^/]*@/, '$1')] as const,
  );
  return { ...env, ...Object.fromEntries(bare) };
}

export function certificatesIn(env: Environment): string[] {
  return CERTIFICATES.flatMap((name) => env[name] ?? []);
}
