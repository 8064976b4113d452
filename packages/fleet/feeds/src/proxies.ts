import { CodegenieError } from '@codegenie/errors';
import { EnvHttpProxyAgent, type Dispatcher } from 'undici';

export type Environment = Readonly<Record<string, string | undefined>>;

function variable(env: Environment, name: string): string {
  return (env[name.toLowerCase()] || env[name] || '').trim();
}

/** Empty if there is none. As for curl, the scheme may be left out. */
function proxyIn(env: Environment, name: string): string {
  const written = variable(env, name);
  const url = written === '' || written.includes('://') ? written : `http://${written}`;
  const isUsable = URL.canParse(url) && /^(?:https?|socks5?):/i.test(url);
  if (url === '' || (isUsable && !/%(?![\da-f]{2})/i.test(url))) return url;
  throw new CodegenieError(
    'BAD_USAGE',
    `${name} is not the URL of a proxy`,
    'write it as http://host:port, and percent-encode any user name and password',
  );
}

/** Every setting is given, so that undici does not fall back on this process's own environment. */
export function dispatcherFor(env: Environment): Dispatcher {
  return new EnvHttpProxyAgent({
    httpProxy: proxyIn(env, 'HTTP_PROXY'),
    httpsProxy: proxyIn(env, 'HTTPS_PROXY'),
    noProxy: variable(env, 'NO_PROXY'),
    // Most proxies allow CONNECT only to port 443.
    proxyTunnel: false,
    // The client has one timer for every stage of a request.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}
